"""The maze itself: what each move does, and what can be seen from above but not by the walker."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from fogwalk.labs.settings import RowsValue
from fogwalk.models.arrays import Array

PLAN = (
    ".##....#.",
    "..#.##...",
    "#...#..#.",
    "..#.#.##.",
    ".##.#.##.",
    ".#..##...",
)
COLUMNS, ROWS = len(PLAN[0]), len(PLAN)
SQUARES = COLUMNS * ROWS
# Squares are numbered along each row, from the bottom left. Columns and rows count from 1, as the axes show them.
X, Y = np.arange(SQUARES) % COLUMNS + 1, np.arange(SQUARES) // COLUMNS + 1
MOVES = ("up", "right", "down", "left")
ACROSS, UP = np.array([0, 1, 0, -1]), np.array([1, 0, -1, 0])
# The edge of the maze leaves the walker where it was.
NEIGHBOURS = (Y[:, None] + UP - 1).clip(0, ROWS - 1) * COLUMNS + (X[:, None] + ACROSS - 1).clip(0, COLUMNS - 1)


def square_at(x: float, y: float) -> int:
    return (min(max(round(y), 1), ROWS) - 1) * COLUMNS + min(max(round(x), 1), COLUMNS) - 1


def name_of(square: int) -> str:
    return f"column {X[square]}, row {Y[square]}"


def as_rows(squares: Iterable[int]) -> RowsValue:
    return tuple((float(X[square]), float(Y[square])) for square in sorted(squares))


FIRST_WALLS = as_rows(square for square, sign in enumerate("".join(reversed(PLAN))) if sign == "#")


class Grid:
    def __init__(self, walls: set[int], start: int, goal: int) -> None:
        self.start, self.goal = start, goal
        self.walls = walls - {start, goal}  # a wall gives way while either stands on it
        self.solid = np.zeros(SQUARES, bool)
        self.solid[list(self.walls)] = True
        self.leads_to: Array = np.where(self.solid[NEIGHBOURS], np.arange(SQUARES)[:, None], NEIGHBOURS)

    @cached_property
    def distance(self) -> Array:
        """The fewest steps from each square to the goal; infinite where there is no way."""
        return self._costs(np.where(self.solid, np.inf, 1))

    @cached_property
    def route(self) -> list[int]:
        """One shortest way, from the start to the goal; empty if there is none."""
        return self._downhill(self.distance) if np.isfinite(self.distance[self.start]) else []

    @property
    def shortest(self) -> int:
        return len(self.route) - 1

    def walls_in_the_way(self) -> set[int]:
        """As few as possible that, once gone, join the start to the goal."""
        return self.walls & set(self._downhill(self._costs(np.where(self.solid, SQUARES, 1))))

    def best_short_cut(self) -> int | None:
        """The one wall whose removal shortens the way most, if any does."""
        from_start = Grid(self.walls, self.goal, self.start).distance
        through = from_start[NEIGHBOURS].min(axis=1) + 2 + self.distance[NEIGHBOURS].min(axis=1)
        wall = int(np.where(self.solid, through, np.inf).argmin())
        return wall if self.solid[wall] and through[wall] < self.distance[self.start] else None

    def _costs(self, toll: Array) -> Array:
        """The cheapest way from each square to the goal, where leaving a square costs its toll."""
        costs = np.where(np.arange(SQUARES) == self.goal, 0, np.inf)
        while not np.array_equal(costs, cheaper := np.minimum(costs, toll + costs[NEIGHBOURS].min(axis=1))):
            costs = cheaper
        return costs

    def _downhill(self, costs: Array) -> list[int]:
        way = [self.start]
        while way[-1] != self.goal:
            around = NEIGHBOURS[way[-1]]
            way.append(int(around[costs[around].argmin()]))
        return way
