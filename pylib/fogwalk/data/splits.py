"""Deals rows into a training, a validation and a test set."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array


class Split(NamedTuple):
    """Row indices, in shuffled order. Each row is in exactly one of the three."""

    train: Array
    validation: Array
    test: Array


def split_rows(count: int, rng: np.random.Generator, validation: float = 0.2, test: float = 0.2) -> Split:
    """`validation` and `test` are shares of the rows. A share above zero gets at least one row.

    The test rows are dealt first, so changing the validation share never moves a row out of the sealed set.
    """
    if not (validation >= 0 and test >= 0 and validation + test < 1):
        raise ValueError(f"Shares of {validation:g} and {test:g} must be at least 0 and add up to less than 1.")
    test_rows, validation_rows = (max(1, round(count * share)) if share else 0 for share in (test, validation))
    held_out = test_rows + validation_rows
    if held_out >= count:
        raise ValueError(f"Too few rows to split: holding out {held_out} of {count} leaves none for training.")
    order = rng.permutation(count)
    return Split(train=order[held_out:], validation=order[test_rows:held_out], test=order[:test_rows])
