"""A neural network: signals flow forward to an answer, and blame flows backward to every weight.

Layer 0 is the first that has weights, and the last layer gives the answer. Every array of signals has a row for each
example and a column for each unit.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .activations import ACTIVATIONS, softmax
from .arrays import Array
from .fast import quickest_product, row_of_ones
from .losses import LOSSES


class Network(NamedTuple):
    """The design of a network. What it has learned is kept apart, in one long vector of parameters."""

    sizes: tuple[int, ...]  # (2, 4, 1) is two inputs, four hidden units and one output
    activation: str = "tanh"  # of the hidden units
    output: str = "sigmoid"  # the last layer's activation, or "softmax"
    loss: str = "squared"


class Layer(NamedTuple):
    weights: Array  # weights[i, j] joins input i to unit j
    biases: Array  # one for each unit


class Signals(NamedTuple):
    """All that a forward pass worked out. Each list has one array for each layer."""

    inputs: list[Array]
    sums: list[Array]
    activations: list[Array]


def count_parameters(network: Network) -> int:
    return sum((inputs + 1) * units for inputs, units in pairwise(network.sizes))


def layers_of(network: Network, parameters: Array) -> list[Layer]:
    """See a vector of parameters (or of their gradients) as layers. Writing to a layer writes to the vector."""
    if parameters.shape != (count_parameters(network),):
        raise ValueError(f"This network needs {count_parameters(network)} parameters, not shape {parameters.shape}.")
    layers = []
    start = 0
    for inputs, units in pairwise(network.sizes):
        middle = start + inputs * units
        layers.append(Layer(parameters[start:middle].reshape(inputs, units), parameters[middle : middle + units]))
        start = middle + units
    return layers


def forward(network: Network, layers: list[Layer], x: Array, masks: Sequence[Array] = ()) -> Signals:
    """Pass the examples `x` through the layers.

    `masks`, if given, has an array for each hidden layer that multiplies what it passes on. A 0 silences a unit.
    """
    product = quickest_product(network.sizes, len(x))  # product(a, b) is a @ b
    bend = ACTIVATIONS[network.activation].apply
    last = len(layers) - 1
    inputs, sums, activations = [], [], []
    for depth, (weights, biases) in enumerate(layers):
        if depth == last:
            bend = softmax if network.output == "softmax" else ACTIVATIONS[network.output].apply
        z = product(x, weights) + biases
        a = bend(z)
        inputs.append(x)
        sums.append(z)
        activations.append(a)
        x = a * masks[depth] if masks and depth < last else a
    return Signals(inputs, sums, activations)


def output_delta(network: Network, signals: Signals, targets: Array, importance: Array | None = None) -> Array:
    """How fast the loss, averaged over these examples, rises with each sum of the last layer."""
    delta = LOSSES[network.loss].delta(network.output, signals.sums[-1], signals.activations[-1], targets)
    if importance is not None:
        delta = delta * importance[:, None]
    return delta / float(len(delta))


def backward(
    network: Network, layers: list[Layer], signals: Signals, delta: Array, masks: Sequence[Array] = ()
) -> list[Array]:
    """Pass the last layer's `delta` back, and return every layer's: how fast the loss rises with each unit's sum."""
    product = quickest_product(network.sizes, len(delta))
    slope = ACTIVATIONS[network.activation].slope
    _, sums, activations = signals
    deltas = [delta]
    for depth in range(len(layers) - 2, -1, -1):
        # A unit shares in the blame of each unit that it feeds, by the weight that joins them...
        blame = product(delta, layers[depth + 1].weights.T)
        if masks:
            blame = blame * masks[depth]
        # ...but its sum matters only so far as its activation responds.
        delta = blame * slope(sums[depth], activations[depth])
        deltas.append(delta)
    return deltas[::-1]


def fill_gradient(network: Network, gradient_layers: list[Layer], signals: Signals, deltas: list[Array]) -> None:
    """A weight's gradient is the input that it carries times the delta of the unit that it feeds.

    The products add that up over the examples. A bias is a weight whose input is always 1.
    """
    product = quickest_product(network.sizes, len(deltas[0]))
    ones = row_of_ones(len(deltas[0]))
    for depth, (weights, biases) in enumerate(gradient_layers):
        product(signals.inputs[depth].T, deltas[depth], weights)  # the third array receives the result
        ones.dot(deltas[depth], biases)
