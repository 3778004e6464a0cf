"""Generated hospital records. The label is 1 for a patient who was back within a month, as half of them are."""

from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array


class Column(NamedTuple):
    name: str
    day: int  # when it is filled in, counted from the day the patient goes home
    usual: float
    spread: float
    effect: float  # how much higher it is in those who come back, in standard deviations


CHART = (
    Column("age", -24, 62, 9, 0.7),
    Column("blood pressure", -19, 130, 14, 0.3),
    Column("blood sugar", -14, 6, 0.9, 0.6),
    Column("pulse", -9, 76, 10, 0.1),
    Column("days in hospital", -4, 12, 2.5, 0.9),
)
SECOND_BILL = Column("second bill sent", 20, 0, 1, 0)
BILLING_ERRORS = 0.02


class Patients(NamedTuple):
    features: Array  # (patients, columns)
    returned: Array


def outcomes(count: int, rng: np.random.Generator) -> Array:
    return rng.permutation(count) % 2


def charts(count: int, rng: np.random.Generator) -> Patients:
    """The columns of CHART in their own units. They do say something about the outcome."""
    returned = outcomes(count, rng)
    usual, spread, effect = np.array([(column.usual, column.spread, column.effect) for column in CHART]).T
    standard = rng.standard_normal((count, len(CHART))) + effect * (returned[:, None] - 0.5)
    return Patients((usual + spread * standard).round(1), returned)


def second_bills(returned: Array, rng: np.random.Generator) -> Array:
    """Nearly everyone who comes back gets another bill, afterwards."""
    return np.where(rng.random(len(returned)) < BILLING_ERRORS, 1 - returned, returned)


def noise(count: int, columns: int, rng: np.random.Generator) -> Patients:
    """Measurements that have nothing to do with the outcome, so that no model can truly beat 50%."""
    returned = outcomes(count, rng)
    return Patients(rng.standard_normal((count, columns)).round(2), returned)
