"""Five made-up landscapes for a model with two parameters, x and y. The height of the ground is the loss.

Each comes with its gradient: how fast the ground rises as x grows, and how fast as y grows.
x and y may be arrays, so one call measures the ground under many balls.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Array


def bowl(x: Array, y: Array) -> Array:
    return x**2 + y**2


def bowl_gradient(x: Array, y: Array) -> Array:
    return np.array([2 * x, 2 * y])


def ravine(x: Array, y: Array) -> Array:
    """A bowl that curves twenty times as sharply across as along."""
    return 0.5 * (x - 2) ** 2 + 10 * y**2


def ravine_gradient(x: Array, y: Array) -> Array:
    return np.array([x - 2, 20 * y])


def saddle(x: Array, y: Array) -> Array:
    """A mountain pass at (0, 0): the lowest point of a ridge between two valleys."""
    return 0.5 * x**2 + (y**2 - 4) ** 2 / 8


def saddle_gradient(x: Array, y: Array) -> Array:
    return np.array([x, y * (y**2 - 4) / 2])


def banana(x: Array, y: Array) -> Array:
    """A gentle version of Rosenbrock's valley, whose floor bends along a parabola."""
    off_floor = y - (0.5 * x**2 - 1.5)
    return 0.5 * (x - 1.5) ** 2 + 1.5 * off_floor**2


def banana_gradient(x: Array, y: Array) -> Array:
    off_floor = y - (0.5 * x**2 - 1.5)
    return np.array([(x - 1.5) - 3 * off_floor * x, 3 * off_floor])


PIT_X = np.array([1.9, -1.4, -1.0, 1.6])
PIT_Y = np.array([-1.9, 1.3, -1.6, 0.9])
PIT_DEPTH = np.array([4.7, 3.0, 2.4, 2.0])
PIT_SPREAD = np.array([0.6, 1.7, 1.1, 1.1])


def pits(x: Array, y: Array) -> tuple[Array, Array, Array]:
    """For each of four bell-shaped pits: how far away it is along x and y, and how much it lowers the ground."""
    dx, dy = np.subtract.outer(x, PIT_X), np.subtract.outer(y, PIT_Y)
    return dx, dy, PIT_DEPTH * np.exp(-(dx**2 + dy**2) / PIT_SPREAD)


def valleys(x: Array, y: Array) -> Array:
    """A shallow dish with four pits dug in it."""
    _, _, dug = pits(x, y)
    height: Array = 4 + 0.12 * (x**2 + y**2) - dug.sum(axis=-1)
    return height


def valleys_gradient(x: Array, y: Array) -> Array:
    dx, dy, dug = pits(x, y)
    pull = 2 * dug / PIT_SPREAD
    return np.array([0.24 * x + (pull * dx).sum(axis=-1), 0.24 * y + (pull * dy).sum(axis=-1)])


class Surface(NamedTuple):
    height: Callable[[Array, Array], Array]
    gradient: Callable[[Array, Array], Array]
    hollows: tuple[tuple[float, float], ...]  # a point in each valley, deepest first; only the picture is told


SURFACES = {
    "bowl": Surface(bowl, bowl_gradient, ((0, 0),)),
    "ravine": Surface(ravine, ravine_gradient, ((2, 0),)),
    "saddle": Surface(saddle, saddle_gradient, ((0, 2), (0, -2))),
    "valleys": Surface(valleys, valleys_gradient, tuple(zip(PIT_X, PIT_Y, strict=True))),
    "banana": Surface(banana, banana_gradient, ((1.5, -0.375),)),
}
