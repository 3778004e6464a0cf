"""A ball on a landscape: feel the slope, take a step. `ball` holds x and y, of one ball or of many."""

import numpy as np

from .arrays import Array
from .optimisers import OPTIMISERS
from .surfaces import Surface

TOO_FAR = 12  # the map reaches 3 each way


def is_lost(ball: Array) -> Array:
    lost: Array = np.hypot(ball[0], ball[1]) > TOO_FAR
    return lost


def roll(surface: Surface, ball: Array, memory: Array, optimiser: str, rate: float, beta: float) -> tuple[Array, Array]:
    """One step. The optimiser is told the slope underfoot and nothing else: never where the valleys are."""
    gradient = surface.gradient(ball[0], ball[1])
    moved, memory = OPTIMISERS[optimiser](ball, gradient, memory, rate, beta)
    # A ball that has flown off is left where it fell, before its numbers overflow.
    return np.where(is_lost(ball), ball, moved), memory
