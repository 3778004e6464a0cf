"""The record of test sets that have been opened.

It is a setting that only redraws and is kept out of links. Reset, rewinding, a challenge and a link all leave such
a setting alone, so none of them can reseal a test set. A reload keeps it, and a saved run only adds to it.
"""

from typing import NamedTuple

import numpy as np

from fogwalk.labs import Rows, SettingError
from fogwalk.labs.settings import RowsValue
from fogwalk.models.arrays import Array

from .deal import HELD_OUT

MOST_OPENED = 50
RECORD = Rows(
    "Opened test sets", (), ((0, 999_999), (0, 1e9), (-1e9, 1e9)), MOST_OPENED * HELD_OUT["test"],
    "For each test sale that has been seen: its data seed, the epoch of the model scored, and the miss.",
    key="opened", effect="view", linked=False,
)  # fmt: skip


class Opening(NamedTuple):
    epoch: int
    misses: Array

    @property
    def error(self) -> float:
        return float(np.sqrt(np.mean(self.misses**2)))


def opening_of(record: RowsValue, data_seed: int) -> Opening | None:
    rows = [row for row in record if row[0] == data_seed]
    return Opening(int(rows[0][1]), np.array(rows)[:, 2]) if rows else None


def with_opening(record: RowsValue, data_seed: int, opening: Opening) -> RowsValue:
    if opening_of(record, data_seed):
        raise SettingError("This test set has been opened already. A second look would not be a fair test.")
    if len(record) + len(opening.misses) > RECORD.most:
        raise SettingError(f"You have opened {MOST_OPENED} test sets, which is all that this lab keeps track of.")
    return record + tuple(RECORD.clamp(data_seed, opening.epoch, miss, decimals=3) for miss in opening.misses.tolist())
