"""What the pictures know about a landscape and the balls do not. It is worked out once for each."""

from functools import cached_property, lru_cache

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.surfaces import Surface
from fogwalk.scene import Images, Segments
from fogwalk.scene.contours import contours

EDGE = 3.0
NEAR = 0.3  # a ball this close to the bottom of a valley is in it
CONTOURS = 10


class Ground:
    def __init__(self, surface: Surface) -> None:
        self.surface = surface
        self.ticks = np.linspace(-EDGE, EDGE, 49)
        self.x, self.y = np.meshgrid(self.ticks, self.ticks)
        self.heights = surface.height(self.x, self.y)
        self.lowest, self.highest = float(self.heights.min()), float(self.heights.max())
        self.highest = max(self.highest, self.lowest + 1e-6)  # a learner's own ground may be flat

    def squash(self, height: Array) -> Array:
        """From 0 at the bottom to 1 at the top. At true scale, steep walls would make every floor look flat."""
        rise = np.maximum(height - self.lowest, 0)
        squashed: Array = (np.sqrt(1 + rise) - 1) / (np.sqrt(1 + self.highest - self.lowest) - 1)
        return squashed

    def level(self, x: Array, y: Array) -> Array:
        return self.squash(self.surface.height(x, y))

    @cached_property
    def shading(self) -> Images:
        return Images(self.squash(self.heights), -EDGE, -EDGE, EDGE, EDGE, "terrain", (-0.45, 0.95))

    @cached_property
    def lines(self) -> Segments:
        levels = ((np.arange(CONTOURS) + 0.8) / CONTOURS) ** 1.5
        heights = self.squash(self.heights)
        return contours(self.ticks, self.ticks, heights, levels, color="muted", width=0.8, alpha=0.55)

    @cached_property
    def bottoms(self) -> Array:
        """The lowest point of each valley, as (x and y, valleys)."""
        points = np.array(self.surface.hollows, float).T
        heights, rates = self.surface.height(*points), np.full(points.shape[1], 0.05)
        # Only steps that go down are taken, so that a learner's own ground may be as steep as they like.
        for _ in range(60):
            tried = np.clip(points - rates * self.surface.gradient(*points), -EDGE, EDGE)
            lower = (there := self.surface.height(*tried)) < heights
            points, heights = np.where(lower, tried, points), np.where(lower, there, heights)
            rates *= np.where(lower, 1.5, 0.25)
        return points

    @cached_property
    def depths(self) -> Array:
        return self.surface.height(*self.bottoms)

    @cached_property
    def is_deepest(self) -> Array:
        deepest: Array = self.depths < self.depths.min() + 1e-6
        return deepest

    def valley_of(self, balls: Array) -> Array:
        """The valley that each ball is in, or -1."""
        distances = np.hypot(*(balls[:, :, None] - self.bottoms[:, None, :]))
        return np.where(distances.min(axis=1) < NEAR, distances.argmin(axis=1), -1)

    def in_deepest(self, balls: Array) -> int:
        valley = self.valley_of(balls)
        return int(self.is_deepest[valley[valley >= 0]].sum())


ground_of = lru_cache(maxsize=8)(Ground)
