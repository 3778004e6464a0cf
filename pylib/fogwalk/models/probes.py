"""Experiments on a classifier with one hidden layer: silencing its units, and slicing through its loss."""

import numpy as np

from .activations import ACTIVATIONS, softmax
from .arrays import Array
from .examples import Examples
from .losses import LOSSES
from .network import Network, forward, layers_of


def accuracy_as_units_go(network: Network, parameters: Array, examples: Examples, order: Array) -> Array:
    """The accuracy with no unit silenced, then with the first in `order`, the first two, and so on up to all."""
    layers = layers_of(network, parameters)
    hidden = forward(network, layers, examples.inputs).activations[0]
    labels = examples.targets.argmax(axis=1)
    # Start from the biases alone, and give the units their votes back one by one.
    scores = np.tile(layers[1].biases, (len(labels), 1))
    choices = [scores.argmax(axis=1)]
    for unit in order[::-1]:
        scores += hidden[:, unit, None] * layers[1].weights[unit]
        choices.append(scores.argmax(axis=1))
    return np.asarray(np.equal(choices[::-1], labels).mean(axis=1))


def random_directions(count: int, dimensions: int, rng: np.random.Generator) -> Array:
    """Each has length 1. In thousands of dimensions they are almost exactly at right angles to each other."""
    directions = rng.normal(size=(count, dimensions))
    return np.divide(directions, np.sqrt((directions**2).sum(axis=1, keepdims=True)))


def losses_nearby(network: Network, parameters: Array, examples: Examples, directions: Array, moves: Array) -> Array:
    """The loss at `parameters + move @ directions`, for each row of `moves`. The output must be a softmax."""
    parts = [layers_of(network, vector) for vector in (parameters, *directions)]
    # The hidden sums are linear in the parameters, so the costly product is needed only once for each direction.
    sums = np.array([(examples.inputs @ first.weights + first.biases).ravel() for first, _ in parts])
    mix = np.column_stack([np.ones(len(moves)), moves])
    weights = np.tensordot(mix, [last.weights for _, last in parts], 1)
    biases = mix @ [last.biases for _, last in parts]
    bend = ACTIVATIONS[network.activation].apply
    scores = np.concatenate(
        [
            bend(share @ sums).reshape(len(examples.inputs), -1) @ w + b
            for share, w, b in zip(mix, weights, biases, strict=True)
        ]
    )
    losses = LOSSES[network.loss].value("softmax", scores, softmax(scores), np.tile(examples.targets, (len(moves), 1)))
    return np.asarray(losses.reshape(len(moves), -1).mean(axis=1))
