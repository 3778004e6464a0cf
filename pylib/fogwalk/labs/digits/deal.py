"""The digits, dealt into training, validation and test sets."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fogwalk.data import bundled
from fogwalk.data.splits import split_rows
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples, class_targets

from .state import DESIGN

HELD_OUT = 270  # in the validation set, and as many in the test set
HALF_INK = 8


class Deal(NamedTuple):
    train: Examples
    validation: Examples
    test: Examples  # the lab never looks at these
    average: Array  # of the training pixels

    def inputs_of(self, pixels: Array) -> Array:
        return np.asarray((pixels - self.average) / HALF_INK)

    def pixels_of(self, inputs: Array) -> Array:
        return np.asarray(inputs * HALF_INK + self.average)


@lru_cache(maxsize=2)
def deal(seed: int) -> Deal:
    """The test set is the same for every seed, so no choice made on a validation set has seen it."""
    digits = bundled.digits()
    count = len(digits.labels)
    rest, _, test = split_rows(count, np.random.default_rng(0), validation=0, test=HELD_OUT / count)
    train, validation, _ = split_rows(len(rest), np.random.default_rng([seed, 5]), HELD_OUT / len(rest), test=0)
    average = digits.pixels[rest[train]].mean(axis=0)

    def examples(rows: Array) -> Examples:
        return Examples((digits.pixels[rows] - average) / HALF_INK, class_targets(DESIGN, digits.labels[rows]))

    return Deal(examples(rest[train]), examples(rest[validation]), examples(test), average)
