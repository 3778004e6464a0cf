"""The perceptron: score a point, and correct the weights only if the score is wrong.

Each label is +1 (blue) or −1 (red). Each row of `inputs` ends in a 1, so the last weight is the bias, b.
"""

import numpy as np

from .arrays import Array

ROUNDING = 1e-9  # a score this small is really 0, whichever way the computer happened to round it


def append_one(x: Array) -> Array:
    """Give every point an input that is always 1. The bias is then learned like any other weight."""
    return np.column_stack([x, np.ones(len(x))])


def score(weights: Array, inputs: Array) -> Array:
    """Above 0 says blue, and below 0 says red."""
    return inputs @ weights


def is_mistake(weights: Array, inputs: Array, y: Array) -> Array:
    """Label × score is positive when their signs agree. A score of 0 picks no side, so it is a mistake too."""
    return y * score(weights, inputs) <= ROUNDING


def share_wrong(weights: Array, inputs: Array, y: Array) -> float:
    return float(np.mean(is_mistake(weights, inputs, y)))


def correct(weights: Array, point: Array, label: float, rate: float) -> Array:
    """Add a blue point to the weights, or subtract a red one. Its score then moves towards its label."""
    return weights + rate * label * point


def train_epoch(weights: Array, inputs: Array, y: Array, rate: float) -> Array:
    """Show each point once. Returns the weights at the start and after each update, one row each."""
    path = [weights]
    for point, label in zip(inputs, y, strict=True):
        if is_mistake(weights, point, label):
            weights = correct(weights, point, label, rate)
            path.append(weights)
    return np.array(path)
