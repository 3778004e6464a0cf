"""A model with one parameter: price = w × area."""

from typing import NamedTuple

import numpy as np

from .arrays import Array


class Step(NamedTuple):
    prediction: Array
    loss: float
    gradient: float
    new_w: float


def predict(w: float, x: Array) -> Array:
    return w * x


def mean_loss(prediction: Array, y: Array, kind: str) -> float:
    """How wrong the predictions are, as one number."""
    error = prediction - y
    if kind == "mae":
        return float(np.mean(np.abs(error)))
    return float(np.mean(error**2))


def slope(prediction: Array, x: Array, y: Array, kind: str) -> float:
    """How fast the loss rises as w rises. Each prediction moves x times as fast as w does."""
    error = prediction - y
    if kind == "mae":
        return float(np.mean(np.sign(error) * x))
    return float(np.mean(2 * error * x))


def train_step(w: float, x: Array, y: Array, rate: float, kind: str) -> Step:
    """One pass over the sales. x holds their areas and y their prices."""
    prediction = predict(w, x)
    loss = mean_loss(prediction, y, kind)
    gradient = slope(prediction, x, y, kind)
    new_w = w - rate * gradient  # the gradient points uphill, so go the other way
    return Step(prediction, loss, gradient, new_w)


def best_w(x: Array, y: Array, kind: str) -> float:
    """Where the loss is lowest. A model this small can be solved without training."""
    if kind == "mae":
        # The middle price per area, when each sale counts in proportion to its area.
        order = np.argsort(y / x)
        middle = np.searchsorted(np.cumsum(x[order]), x.sum() / 2)
        return float((y / x)[order[middle]])
    return float(np.sum(x * y) / np.sum(x**2))


def largest_safe_rate(x: Array) -> float:
    """With squared error, each step multiplies the distance from the best w by 1 − 2 × rate × mean(x²).

    Past this rate that factor is below −1, so each step lands further away than the last.
    """
    return float(1 / np.mean(x**2))
