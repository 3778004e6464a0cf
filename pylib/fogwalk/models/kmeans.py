"""k-means: sorts points into k groups, with no right answers to go by.

The model is its centres. `points` is (examples, features) and `centres` is (k, features).
"""

import numpy as np

from .arrays import Array


def pick_centres(points: Array, k: int, rng: np.random.Generator) -> Array:
    """A first guess: k of the points, at random."""
    return points[rng.permutation(len(points))[:k]]


def squared_distances(points: Array, centres: Array) -> Array:
    """From every point to every centre: (examples, k)."""
    gaps = points[:, None, :] - centres[None, :, :]
    return np.asarray(np.sum(gaps**2, axis=2))


def assign(points: Array, centres: Array) -> Array:
    """Each point joins the group of its nearest centre."""
    return np.asarray(squared_distances(points, centres).argmin(axis=1))


def move(points: Array, groups: Array, centres: Array) -> Array:
    """Each centre goes to the average of its group, which is the place with the least squared distance to it."""
    moved = centres.copy()
    for group in range(len(centres)):
        members = points[groups == group]
        if len(members) > 0:  # an empty group has no average, so its centre stays put
            moved[group] = members.mean(axis=0)
    return moved


def mean_loss(points: Array, centres: Array) -> float:
    """The mean squared distance from a point to its nearest centre."""
    return float(squared_distances(points, centres).min(axis=1).mean())


def train_epoch(points: Array, centres: Array) -> Array:
    """Neither half can raise the loss, so there is no learning rate to get wrong."""
    groups = assign(points, centres)
    return move(points, groups, centres)


def settle(points: Array, centres: Array, most_epochs: int = 100) -> Array:
    """Train until the centres stop moving."""
    for _ in range(most_epochs):
        before, centres = centres, train_epoch(points, centres)
        if np.array_equal(before, centres):
            break
    return centres
