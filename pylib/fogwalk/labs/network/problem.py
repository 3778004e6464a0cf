"""The examples to learn from, in one form whether they are points on a plane or rows of a table."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fogwalk.data.tables import Table
from fogwalk.data.training import Encoder, Pitfall, Plan
from fogwalk.models import metrics
from fogwalk.models.arrays import Array

MOST_PLOTTED = 600


class Source(NamedTuple):
    """The table that the examples came from."""

    table: Table
    plan: Plan
    encoder: Encoder
    rows: Array  # where each example is in the table
    notes: tuple[str, ...]
    pitfalls: list[Pitfall]


@dataclass(frozen=True, eq=False)
class Problem:
    """Training rows come first, then validation, then test. Each part is in random order."""

    x: Array  # (rows, inputs)
    y: Array  # class numbers, or the numbers to predict
    train_count: int
    validation_count: int
    input_names: tuple[str, ...]
    classes: tuple[str, ...] = ()  # none for regression
    target_name: str = "value"
    target_mean: float = 0.0  # y * spread + mean is in the data's own units
    target_spread: float = 1.0
    places: Array | None = None  # x₁ and x₂, for points on a plane
    source: Source | None = None
    trouble: str = ""  # why there is nothing to train on

    @property
    def parts(self) -> dict[str, slice]:
        seen = self.train_count + self.validation_count
        ends = {"training": (0, self.train_count), "validation": (self.train_count, seen), "test": (seen, len(self.y))}
        return {name: slice(*pair) for name, pair in ends.items() if pair[1] > pair[0]}

    def sample(self, part: str) -> slice:
        """As many of a part's rows as a picture can show."""
        rows = self.parts.get(part, slice(0, 0))
        return slice(rows.start, min(rows.stop, rows.start + MOST_PLOTTED))

    def in_units(self, y: Array) -> Array:
        return y * self.target_spread + self.target_mean

    @cached_property
    def baselines(self) -> dict[str, float]:
        """Each part's score for always giving the commonest class, or the average."""
        if self.trouble:
            return {}
        score, unit = (metrics.baseline_accuracy, 1.0) if self.classes else (metrics.baseline_rmse, self.target_spread)
        return {name: score(self.y[: self.train_count], self.y[rows]) * unit for name, rows in self.parts.items()}


def no_problem(trouble: str) -> Problem:
    return Problem(np.zeros((0, 1)), np.zeros(0), 0, 0, ("input",), trouble=trouble)
