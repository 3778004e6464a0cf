"""The penguins as k-means gets them, and the species that it never sees."""

from dataclasses import dataclass
from functools import cache, lru_cache
from types import ModuleType
from typing import NamedTuple

import numpy as np

from fogwalk.data.bundled import penguins
from fogwalk.data.scaling import Scaler, fit_scaler
from fogwalk.models.arrays import Array
from fogwalk.scene import Axis

SPECIES = {"Adelie": "Adélie", "Chinstrap": "Chinstrap", "Gentoo": "Gentoo"}
AXES = {
    "bill_length_mm": Axis("bill length (mm)", 29, 61),
    "bill_depth_mm": Axis("bill depth (mm)", 12.4, 22.2),
    "flipper_length_mm": Axis("flipper length (mm)", 168, 235),
    "body_mass_g": Axis("body mass (g)", 2500, 6500),
}
PAIRS = {
    "flipper": ("bill_length_mm", "flipper_length_mm"),
    "bill": ("bill_length_mm", "bill_depth_mm"),
    "mass": ("bill_length_mm", "body_mass_g"),
    "depth": ("bill_depth_mm", "flipper_length_mm"),
}
STARTS = 10


@dataclass(frozen=True, eq=False)
class Colony:
    x: Axis
    y: Axis
    measured: Array  # (penguins, 2), in the axes' units
    points: Array  # the same, in the units that distances are measured in
    scaler: Scaler
    species: Array  # indices into SPECIES
    shape: float  # of a plot on which one standard deviation is as long across as up

    def at(self, shares: Array) -> Array:
        """The points that lie these shares of the way across and up the plot."""
        return self.scaler.apply(self._corner + shares * self._size)

    def shares(self, points: Array) -> Array:
        return np.asarray((self.scaler.undo(points) - self._corner) / self._size)

    @property
    def _corner(self) -> Array:
        return np.array([self.x.low, self.y.low])

    @property
    def _size(self) -> Array:
        return np.array([self.x.high - self.x.low, self.y.high - self.y.low])

    def census(self, groups: Array, k: int) -> Array:
        """How many of each species each group holds: (k, species)."""
        return np.bincount(groups * len(SPECIES) + self.species, minlength=k * len(SPECIES)).reshape(k, -1)

    def matches(self, groups: Array, k: int) -> Array:
        """For each penguin: is its own species the commonest in its group?"""
        return np.asarray(self.census(groups, k).argmax(axis=1)[groups] == self.species)


@cache
def colony(pair: str, standardise: bool) -> Colony:
    table = penguins()
    columns = np.column_stack([getattr(table, name) for name in PAIRS[pair]])
    complete = ~np.isnan(columns).any(axis=1)
    measured = columns[complete]
    species = (table.species[complete, None] == np.array(list(SPECIES))).argmax(axis=1)
    fitted = fit_scaler(measured)
    scaler = fitted if standardise else Scaler(np.zeros(2), np.ones(2))
    x, y = (AXES[name] for name in PAIRS[pair])
    shape = float((x.high - x.low) / (y.high - y.low) * fitted.spread[1] / fitted.spread[0])
    return Colony(x, y, measured, scaler.apply(measured), scaler, species, shape)


class Best(NamedTuple):
    loss: float
    seed: int


def first_centres(kmeans: ModuleType, birds: Colony, k: int, seed: int) -> Array:
    return np.asarray(kmeans.pick_centres(birds.points, k, np.random.default_rng(seed)))


@lru_cache(maxsize=64)
def best_start(kmeans: ModuleType, birds: Colony, k: int) -> Best:
    """The lowest loss that any of several random starts settles at."""
    ends = (kmeans.settle(birds.points, first_centres(kmeans, birds, k, seed)) for seed in range(STARTS))
    return min(Best(kmeans.mean_loss(birds.points, centres), seed) for seed, centres in enumerate(ends))
