"""Each leak as a study: its rows, how they were split and prepared, and the patients who come later."""

from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

import numpy as np

from fogwalk.data import patients
from fogwalk.data.scaling import Scaler, fit_scaler
from fogwalk.data.splits import split_rows
from fogwalk.labs.shared.yes_or_no import Plan, labelled
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples, pick_rows

NEW_PATIENTS = 1000
COPIED_PATIENTS = 300
COPIED_COLUMNS = 40
CHARTS = 1000
SCREENED_PATIENTS = 120
HELD_SHARE = 0.3


class Copies(NamedTuple):
    plan: Plan
    real: Examples
    train_patient: Array  # whose row each one is
    held_patient: Array


class Charts(NamedTuple):
    plan: Plan
    real: Examples
    from_all: Scaler
    from_training: Scaler


class Screened(NamedTuple):
    plan: Plan
    real: Examples
    train_link: Array  # of every column with the outcome
    held_link: Array
    strength: Array  # of the link that the columns were chosen by
    chosen: Array


@lru_cache(maxsize=2)
def copies(seed: int, times: int, fixed: bool) -> Copies:
    rng = np.random.default_rng(seed)
    everyone = labelled(*patients.noise(COPIED_PATIENTS, COPIED_COLUMNS, rng))
    real = labelled(*patients.noise(NEW_PATIENTS, COPIED_COLUMNS, rng))
    if fixed:  # deal the patients, and let their copies follow them
        train, held = (rng.permutation(part.repeat(times)) for part in _split(COPIED_PATIENTS, rng))
    else:  # deal the rows
        train, held = (part // times for part in _split(COPIED_PATIENTS * times, rng))
    return Copies(Plan(pick_rows(everyone, train), pick_rows(everyone, held), 32, (32,)), real, train, held)


@lru_cache(maxsize=2)
def charts(seed: int, with_bills: bool, scale_on_all: bool) -> Charts:
    rng = np.random.default_rng(seed)
    old, new = patients.charts(CHARTS, rng), patients.charts(NEW_PATIENTS, rng)
    train, held = _split(CHARTS, rng)
    from_all, from_training = fit_scaler(old.features), fit_scaler(old.features[train])
    scaler = from_all if scale_on_all else from_training
    old_inputs, new_inputs = scaler.apply(old.features), scaler.apply(new.features)
    if with_bills:
        # 1 for "sent" and -1 for "not sent". On the day a patient goes home, no second bill has been sent.
        old_inputs = np.column_stack([old_inputs, 2 * patients.second_bills(old.returned, rng) - 1])
        new_inputs = np.column_stack([new_inputs, np.full(NEW_PATIENTS, -1)])
    rows = labelled(old_inputs, old.returned)
    plan = Plan(pick_rows(rows, train), pick_rows(rows, held), 25, start="small")
    return Charts(plan, labelled(new_inputs, new.returned), from_all, from_training)


@lru_cache(maxsize=2)
def screened(screening: ModuleType, seed: int, columns: int, kept: int, fixed: bool) -> Screened:
    everyone, train, held, (train_link, held_link, all_link) = _genes(screening, seed, columns)
    link = train_link if fixed else all_link
    chosen = screening.strongest(link, kept)
    rows = labelled(everyone.features[:, chosen], everyone.returned)
    # Every gene is the same kind of noise, so new patients need only those that the model reads.
    real = labelled(*patients.noise(NEW_PATIENTS, len(chosen), np.random.default_rng([seed, 1])))
    plan = Plan(pick_rows(rows, train), pick_rows(rows, held), 12, start="small")
    return Screened(plan, real, train_link, held_link, np.abs(link), chosen)


@lru_cache(maxsize=1)
def _genes(screening: ModuleType, seed: int, columns: int) -> tuple[patients.Patients, Array, Array, list[Array]]:
    rng = np.random.default_rng(seed)
    train, held = _split(SCREENED_PATIENTS, rng)
    everyone = patients.noise(SCREENED_PATIENTS, columns, rng)
    parts = (train, held, np.arange(SCREENED_PATIENTS))
    return everyone, train, held, [screening.links(everyone.features[rows], everyone.returned[rows]) for rows in parts]


def _split(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    return split_rows(count, rng, validation=HELD_SHARE, test=0)[:2]
