"""Checking a gradient the slow, sure way: nudge one parameter, and see how much the loss moves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Array


class GradientCheck(NamedTuple):
    """The verdict, and the parameter on which the formula and the nudge are furthest apart."""

    agrees: bool
    position: int  # in the flattened parameters
    claimed: float
    nudged: float


def nudged_slope(loss: Callable[[Array], float], parameters: Array, position: int, nudge: float = 1e-6) -> float:
    """Rise over run, between a little below one parameter's value and a little above it."""
    below, above = np.array(parameters, float), np.array(parameters, float)
    step = nudge * max(1.0, abs(above.item(position)))  # a large number would swallow a tiny nudge
    below.flat[position] -= step
    above.flat[position] += step
    return float(loss(above) - loss(below)) / (2 * step)


def nudged_gradient(loss: Callable[[Array], float], parameters: Array, nudge: float = 1e-6) -> Array:
    """Every slope. It costs two runs of the model for each parameter, which is why nobody trains this way."""
    slopes = [nudged_slope(loss, parameters, position, nudge) for position in range(np.size(parameters))]
    return np.reshape(slopes, np.shape(parameters))


def check_gradient(
    loss: Callable[[Array], float], parameters: Array, gradient: Array, tolerance: float = 1e-5
) -> GradientCheck:
    """Is `gradient` really the slope of `loss` at `parameters`? At a corner, like ReLU's at 0, there is no slope."""
    if np.shape(gradient) != np.shape(parameters):
        raise ValueError(f"The gradient has shape {np.shape(gradient)}, but the parameters {np.shape(parameters)}.")
    claimed, nudged = np.ravel(gradient), nudged_gradient(loss, parameters).ravel()
    # A nudge subtracts two nearly equal losses, so rounding blurs it by an amount that grows with the loss.
    blur = 1e-8 * max(abs(loss(np.array(parameters, float))), 0.1)
    gaps = np.abs(claimed - nudged) / (tolerance * np.abs(nudged) + blur)
    worst = int(np.argmax(gaps))  # a NaN counts as the largest
    return GradientCheck(bool(gaps[worst] <= 1), worst, float(claimed[worst]), float(nudged[worst]))
