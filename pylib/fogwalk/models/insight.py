"""Looking inside a network: the working of one backward pass, and the signs that learning has stalled."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .activations import ACTIVATIONS
from .answers import forward_in_blocks
from .arrays import Array
from .examples import Examples, check_examples
from .network import Network, Signals, backward, fill_gradient, forward, layers_of, output_delta


class Working(NamedTuple):
    signals: Signals
    deltas: list[Array]  # one array for each layer
    gradient: Array  # shaped like the parameters


class Chain(NamedTuple):
    """The chain rule for one unit on one example: delta = sum(paths) * slope.

    The gradient of the weight from input i is delta * inputs[i], and that of the bias is delta itself.
    """

    paths: Array  # a hidden unit: weight * delta for each unit that it feeds; an output: its miss
    slope: float  # of its activation; 1 where cross-entropy cancels it
    delta: float
    inputs: Array


def backpropagate(network: Network, parameters: Array, examples: Examples, masks: Sequence[Array] = ()) -> Working:
    """The gradient of the average loss on these examples, with all the working that led to it."""
    check_examples(network, examples)
    layers = layers_of(network, parameters)
    signals = forward(network, layers, np.asarray(examples.inputs, float), masks)
    delta = output_delta(network, signals, examples.targets, examples.importance)
    deltas = backward(network, layers, signals, delta, masks)
    gradient = np.zeros(parameters.shape)
    fill_gradient(network, layers_of(network, gradient), signals, deltas)
    return Working(signals, deltas, gradient)


def unit_chain(network: Network, parameters: Array, x: Array, target: Array, depth: int, unit: int) -> Chain:
    """The factors of the gradient for the weights into one unit of layer `depth`, on the one example `x`."""
    layers = layers_of(network, parameters)
    signals, deltas, _ = backpropagate(network, parameters, Examples(x[None], target[None]))
    z, a, delta = signals.sums[depth][0], signals.activations[depth][0], deltas[depth][0]
    if depth < len(layers) - 1:
        paths = layers[depth + 1].weights[unit] * deltas[depth + 1][0]
        slope = ACTIVATIONS[network.activation].slope(z, a)[unit]
    elif network.loss == "cross-entropy":
        paths, slope = (a - target)[[unit]], 1.0
    elif network.output == "softmax":  # the unit's sum moves every output, so every miss is a path
        paths, slope = (a - target) * ((np.arange(len(a)) == unit) - a), a[unit]
    else:
        paths, slope = (a - target)[[unit]], ACTIVATIONS[network.output].slope(z, a)[unit]
    return Chain(paths, float(slope), float(delta[unit]), signals.inputs[depth][0])


def gradient_sizes(network: Network, gradient: Array) -> Array:
    """The typical size (root mean square) of a weight's gradient in each layer. Tiny ones mean a layer is stuck."""
    return np.array([np.sqrt(np.mean(layer.weights**2)) for layer in layers_of(network, gradient)])


def dead_units(network: Network, parameters: Array, x: Array, flat: float = 1e-6) -> list[Array]:
    """For each hidden layer, which units are flat on every row of `x`, so that no gradient gets through them."""
    slope = ACTIVATIONS[network.activation].slope
    dead = [np.ones(units, bool) for units in network.sizes[1:-1]]
    for _, sums, activations in forward_in_blocks(network, parameters, x):
        for depth in range(len(dead)):
            dead[depth] &= (np.abs(slope(sums[depth], activations[depth])) < flat).all(axis=0)
    return dead
