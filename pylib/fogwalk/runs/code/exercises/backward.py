"""Exercises on backpropagation, from one slope to the whole backward pass."""

from typing import Any

import numpy as np

from fogwalk.models.activations import ACTIVATIONS
from fogwalk.models.arrays import Array
from fogwalk.models.network import Layer, Network, Signals, count_parameters, forward, layers_of

from .exercise import Case, Exercise, numbers


def _sums(rng: np.random.Generator, activation: str) -> Case:
    z = numbers(rng, rng.integers(1, 3), rng.integers(1, 4))
    return {"z": z, "a": ACTIVATIONS[activation].apply(z)}


def _outputs(rng: np.random.Generator) -> Case:
    output = str(rng.choice(["sigmoid", "tanh", "linear"]))
    sums = _sums(rng, output)
    return {"output": output, **sums, "targets": rng.integers(0, 2, sums["z"].shape).astype(float)}


def _trip(rng: np.random.Generator) -> Case:
    sizes = (1, *rng.integers(1, 4, rng.choice([1, 2, 2, 3])).tolist(), int(rng.integers(1, 3)))
    network, count = Network(sizes, str(rng.choice(["tanh", "sigmoid"]))), rng.integers(1, 4)
    layers = layers_of(network, numbers(rng, count_parameters(network)) / 2)
    signals = forward(network, layers, numbers(rng, count, 1))
    return {"network": network, "layers": layers, "signals": signals, "delta": numbers(rng, count, sizes[-1])}


def _without_slopes(right: Any, network: Network, layers: list[Layer], signals: Signals, delta: Array) -> list[Array]:
    deltas = [delta]
    for layer in layers[:0:-1]:
        deltas.insert(0, deltas[0] @ layer.weights.T)
    return deltas


EXERCISES = (
    Exercise(
        "write-tanh-slope",
        "backprop",
        "activations",
        "An activation's slope",
        "Write tanh_slope: how fast tanh rises at each sum z. You are also given a, which is tanh(z).",
        (
            "tanh is steepest at z = 0, where a is 0 and the slope is 1. It flattens as a nears 1 or −1.",
            "The slope is 1 − tanh(z)², and you already have tanh(z).",
        ),
        "tanh_slope",
        lambda rng: _sums(rng, "tanh"),
        {
            "The sign is the wrong way round: tanh only ever rises.": lambda right, **_: -right,
            "This squares the sum z, where the activation a is wanted.": lambda _, z, a: 1 - z * z,
            "This is the sigmoid's slope.": lambda _, z, a: a * (1 - a),
            "The square is missing.": lambda _, z, a: 1 - a,
            "This takes tanh twice: a is already tanh(z).": lambda _, z, a: 1 - np.tanh(a) ** 2,
        },
    ),
    Exercise(
        "write-output-delta",
        "backprop",
        "losses",
        "Where blame begins",
        "The loss is ½ × (a − targets)². Finish squared_error_delta: how fast that rises with each sum z. "
        "ACTIVATIONS[output].slope(z, a) is how fast a rises with z.",
        (
            "First, how fast does the loss rise with a? The ½ cancels the 2 from the square.",
            "The chain rule multiplies the two: the miss, times the activation's slope.",
        ),
        "squared_error_delta",
        _outputs,
        {
            "The sign is the wrong way round. The miss is a − targets.": lambda right, **_: -right,
            "There is a factor of 2 too many: the loss's ½ cancels it.": lambda right, **_: 2 * right,
            "The activation's slope is missing.": lambda _, output, z, a, targets: a - targets,
        },
        given="""
            if output == "softmax":  # raising one probability lowers all the others
                return a * (a - targets - ((a - targets) * a).sum(axis=1, keepdims=True))
        """,
    ),
    Exercise(
        "write-backward-pass",
        "backprop",
        "network",
        "The backward pass",
        "Finish backward. You are given the last layer's delta. Return a list of every layer's delta, first layer "
        "first. Each has a row for each example and a column for each unit. This lab has no masks, so ignore them.",
        (
            "Start a list with delta, and go back through the hidden layers: range(len(layers) - 2, -1, -1).",
            "A layer's blame is the next layer's delta, sent back along that layer's weights: "
            "delta @ layers[depth + 1].weights.T",
            "Its delta is blame * slope(sums[depth], activations[depth]). Put each new one at the front of the list.",
        ),
        "backward",
        _trip,
        {
            "The activation's slope is missing.": _without_slopes,
            "The list is back to front. The first layer comes first.": lambda right, **_: right[::-1],
            "The sign is the wrong way round in the hidden layers.": (
                lambda right, **_: [each * (-1) ** (len(right) - 1 - depth) for depth, each in enumerate(right)]
            ),
        },
        given="""
            slope = ACTIVATIONS[network.activation].slope
            _, sums, activations = signals
        """,
    ),
)
