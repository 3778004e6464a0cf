"""Generated points on a plane, and features made from their two coordinates.

The first six sets follow the distributions of TensorFlow Playground's, so that an experiment carries over. Every set
is made for a picture from -6 to 6, though noise can throw a point outside it. `noise` runs from 0 to about 0.5
(Playground's slider divided by 100). Class 1 is Playground's +1 and class 0 its -1. Rows come in random order.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Array

EXTENT = 6.0
MOST_CLASSES = 10


class Points(NamedTuple):
    x: Array  # (count, 2)
    y: Array  # (count,): class numbers, or the values to predict


def circle(rng: np.random.Generator, count: int = 500, noise: float = 0.0) -> Points:
    """A disc inside a ring. Noise changes labels, not places."""
    inner = _even_labels(rng, count, 2) == 1
    radius = rng.uniform(np.where(inner, 0.0, 3.5), np.where(inner, 2.5, 5.0))
    x = _polar(radius, rng.uniform(0, 2 * np.pi, count))
    return Points(x, (np.hypot(*_jitter(rng, x, 5 * noise).T) < 2.5).astype(int))


def xor(rng: np.random.Generator, count: int = 500, noise: float = 0.0) -> Points:
    """Four squares, opposite corners alike, with a gap along the axes. Noise changes labels, not places."""
    x = rng.uniform(-5, 5, (count, 2))
    x += np.copysign(0.3, x)
    return Points(x, (_jitter(rng, x, 5 * noise).prod(axis=1) >= 0).astype(int))


def gauss(rng: np.random.Generator, count: int = 500, noise: float = 0.0) -> Points:
    """Two clouds, whose variance grows from 0.5 without noise to 4 at noise 0.5."""
    labels = _even_labels(rng, count, 2)
    centres = np.where(labels == 1, 2.0, -2.0)[:, None]
    return Points(centres + rng.normal(0, np.sqrt(0.5 + 7 * noise), (count, 2)), labels)


def spiral(rng: np.random.Generator, count: int = 500, noise: float = 0.0, classes: int = 2) -> Points:
    """One arm for each class. More arms wind less, which keeps the gap between neighbours the same."""
    _check_classes(classes)
    place, labels = np.divmod(rng.permutation(count), classes)
    along = place * classes / count
    turns = 3.5 / classes * along + (labels - 1) / classes
    return Points(_jitter(rng, _polar(5 * along, 2 * np.pi * turns), noise), labels)


def reg_plane(rng: np.random.Generator, count: int = 1200, noise: float = 0.0) -> Points:
    """A tilted plane to predict."""
    x = rng.uniform(-EXTENT, EXTENT, (count, 2))
    return Points(x, _jitter(rng, x, EXTENT * noise).sum(axis=1) / 10)


def reg_gauss(rng: np.random.Generator, count: int = 1200, noise: float = 0.0) -> Points:
    """Three peaks and three pits to predict, set like a chessboard. Despite Playground's name they are cones."""
    x = rng.uniform(-EXTENT, EXTENT, (count, 2))
    centres = np.array([(across, up) for up in (2.5, -2.5) for across in (-4.0, 0.0, 4.0)])
    offsets = _jitter(rng, x, EXTENT * noise)[:, None] - centres
    heights = np.maximum(1 - np.hypot(offsets[..., 0], offsets[..., 1]) / 2, 0)
    return Points(x, heights @ np.array([1.0, -1.0] * 3))  # the cones never overlap


def moons(rng: np.random.Generator, count: int = 500, noise: float = 0.0) -> Points:
    """Two half circles that hook into each other."""
    labels = _even_labels(rng, count, 2)
    upper = _polar(np.full(count, 3.2), rng.uniform(-np.pi / 2, np.pi / 2, count)) - (1.6, 0.8)
    x = np.where(labels[:, None] == 1, -upper, upper)
    return Points(x + rng.normal(0, 0.2 + 2 * noise, (count, 2)), labels)


def blobs(rng: np.random.Generator, count: int = 500, noise: float = 0.0, classes: int = 3) -> Points:
    """One cloud for each class, round a ring. They are apart without noise, and overlap with it."""
    _check_classes(classes)
    labels = _even_labels(rng, count, classes)
    centres = _polar(np.full(count, 3.8), 2 * np.pi * labels / classes)
    gap = min(2 * 3.8 * np.sin(np.pi / classes), 4.0)
    return Points(centres + rng.normal(0, gap * (0.15 + 0.5 * noise), (count, 2)), labels)


class PlaneSet(NamedTuple):
    generate: Callable[..., Points]  # (rng, count, noise), and `classes` where it can have more than two
    regression: bool = False
    many_classes: bool = False


# The keys of the first six are those in Playground's links.
PLANE_SETS = {
    "circle": PlaneSet(circle),
    "xor": PlaneSet(xor),
    "gauss": PlaneSet(gauss),
    "spiral": PlaneSet(spiral, many_classes=True),
    "reg-plane": PlaneSet(reg_plane, regression=True),
    "reg-gauss": PlaneSet(reg_gauss, regression=True),
    "moons": PlaneSet(moons),
    "blobs": PlaneSet(blobs, many_classes=True),
}


class Feature(NamedTuple):
    label: str
    playground_key: str
    compute: Callable[[Array, Array], Array]


FEATURES = {
    "x1": Feature("x₁", "x", lambda x1, x2: x1),
    "x2": Feature("x₂", "y", lambda x1, x2: x2),
    "x1sq": Feature("x₁²", "xSquared", lambda x1, x2: x1 * x1),
    "x2sq": Feature("x₂²", "ySquared", lambda x1, x2: x2 * x2),
    "x1x2": Feature("x₁x₂", "xTimesY", lambda x1, x2: x1 * x2),
    "sin1": Feature("sin x₁", "sinX", lambda x1, x2: np.sin(x1)),
    "sin2": Feature("sin x₂", "sinY", lambda x1, x2: np.sin(x2)),
}


def features(x: Array, names: Sequence[str]) -> Array:
    """A network's inputs for the points `x`: one column for each named feature."""
    if not names:
        raise ValueError("Choose at least one feature.")
    return np.column_stack([FEATURES[name].compute(x[:, 0], x[:, 1]) for name in names])


def _even_labels(rng: np.random.Generator, count: int, classes: int) -> Array:
    return rng.permutation(count) % classes


def _polar(radius: Array, angle: Array) -> Array:
    """Angles run clockwise from straight up, as Playground's do."""
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])


def _jitter(rng: np.random.Generator, x: Array, reach: float) -> Array:
    return x + reach * rng.uniform(-1, 1, x.shape)


def _check_classes(classes: int) -> None:
    if not 2 <= classes <= MOST_CLASSES:
        raise ValueError(f"The number of classes must be from 2 to {MOST_CLASSES}, not {classes}.")
