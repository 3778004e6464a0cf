"""The ground in three dimensions: projected, lit, and painted from back to front."""

import math
from functools import lru_cache

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Labels, Line, Mark, Polygons, Segments

from .ground import EDGE, Ground

TALL = 2.7  # the highest ground, in the map's units
FACETS = 32
PIECE = 0.25
REACH = EDGE * math.sqrt(2)


class Hill:
    """One ground, seen from one direction."""

    def __init__(self, ground: Ground, turn: float, tilt: float) -> None:
        self.ground = ground
        turn, tilt = math.radians(turn), math.radians(tilt)
        self.right = np.array([math.cos(turn), math.sin(turn), 0])
        self.eye = np.array([math.sin(turn) * math.cos(tilt), -math.cos(turn) * math.cos(tilt), math.sin(tilt)])
        self.up = np.array([-math.sin(turn) * math.sin(tilt), math.cos(turn) * math.sin(tilt), math.cos(tilt)])
        self.marks: list[Mark] = [*self._floor(), self._facets(), self._contours(), self._names()]

    def lift(self, x: Array, y: Array) -> Array:
        """The points of the ground above these places, with x, y and height on the last axis."""
        return np.stack([x, y, TALL * self.ground.level(x, y)], axis=-1)

    def project(self, points: Array) -> tuple[Array, Array]:
        return points @ self.right, points @ self.up - TALL / 2 * self.up[2]

    def is_seen(self, points: Array) -> Array:
        """Look from each point towards the eye: does any ground get in the way?"""
        distances = np.array([0.25, 0.55, 0.9, 1.3, 1.8, 2.4, 3.1])[:, None]
        x, y, z = (points[:, axis] + distances * self.eye[axis] for axis in range(3))
        blocked = on_map(x, y) & (TALL * self.ground.level(x, y) > z)
        seen: Array = ~blocked.any(axis=0)
        return seen

    def path(self, line: Line) -> list[Line]:
        """A path on the map, laid on the ground. It shows faintly where a slope hides it."""
        # Each step is cut into pieces, so that it follows the ground instead of bridging it.
        x, y = np.asarray(line.x), np.asarray(line.y)
        pieces = np.ceil(np.hypot(np.diff(x), np.diff(y)) / PIECE).clip(1, 24)
        ends = np.append(0, pieces.cumsum())
        x, y = (np.interp(np.arange(ends[-1] + 1), ends, each) for each in (x, y))
        points = self.lift(x, y)
        across, up = self.project(points)
        whole = line._replace(x=np.where(on_map(x, y), across, np.nan), y=up, label="")
        front = whole._replace(y=np.where(self.is_seen(points), up, np.nan))
        return [whole._replace(alpha=0.3 * line.alpha), front]

    def _facets(self) -> Polygons:
        ticks = np.linspace(-EDGE, EDGE, FACETS + 1)
        mesh = self.lift(*np.meshgrid(ticks, ticks))
        corners = np.stack([mesh[:-1, :-1], mesh[:-1, 1:], mesh[1:, 1:], mesh[1:, :-1]], axis=2).reshape(-1, 4, 3)
        normal = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
        lamp = np.array([0, 0, 0.75]) - 0.66 * self.right
        light = normal @ lamp / np.sqrt((normal**2).sum(axis=1))
        middle = corners.mean(axis=1)
        shade = (0.02 + 0.42 * middle[:, 2] / TALL + 0.5 * light).clip(0, 0.9)
        # On a grid of heights, what stands nearer on the floor can never be hidden by what stands further back.
        order = np.argsort(middle[:, :2] @ self.eye[:2])
        return Polygons(*self.project(corners[order]), shade=shade[order])

    def _contours(self) -> Segments:
        lines = self.ground.lines
        start = self.lift(np.asarray(lines.x0), np.asarray(lines.y0))
        end = self.lift(np.asarray(lines.x1), np.asarray(lines.y1))
        seen = self.is_seen(start)
        return Segments(*self.project(start[seen]), *self.project(end[seen]), "muted", 0.7, alpha=0.45)

    def _floor(self) -> list[Mark]:
        top = self.lift(EDGE * np.array([-1, 1, 1, -1]), EDGE * np.array([-1, -1, 1, 1]))
        x, y = self.project(top * [1, 1, 0])
        return [Polygons(x[None], y[None], "faint", 0.6), Segments(x, y, *self.project(top), "muted", 0.8, alpha=0.5)]

    def _names(self) -> Labels:
        """Name the two sides of the floor that face the eye."""
        near_x, near_y = np.copysign(EDGE + 0.5, self.eye[:2])
        return Labels(*self.project(np.array([[0, near_y, 0], [near_x, 0, 0]])), ["x", "y"], "muted", 13)


def on_map(x: Array, y: Array) -> Array:
    inside: Array = np.maximum(np.abs(x), np.abs(y)) <= EDGE
    return inside


hill_of = lru_cache(maxsize=4)(Hill)
