"""Each flaw's examples, and the network that is trained on them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fogwalk.data import flawed
from fogwalk.data.scaling import Scaler, fit_scaler
from fogwalk.labs.shared.yes_or_no import Plan, labelled
from fogwalk.models.arrays import Array

TRAINING_PATIENTS = 600
HELD_PATIENTS = 1000
HELD_SHARE_B = 0.1
SPOTS = 600
WINDOW = 3  # months of mail to train on
EACH_MONTH = 150


class Groups(NamedTuple):
    plan: Plan
    train: flawed.Rashes
    held: flawed.Rashes
    seats: Array  # a place in the crowd for each held-out patient


class Mislabelled(NamedTuple):
    plan: Plan
    train: flawed.Spots
    held: flawed.Spots
    scaler: Scaler


class Drifting(NamedTuple):
    plan: Plan
    held: flawed.Mail  # of every month
    scaler: Scaler


@lru_cache(maxsize=2)
def groups(seed: int, share_b: float) -> Groups:
    rng = np.random.default_rng(seed)
    train, held = flawed.rashes(TRAINING_PATIENTS, share_b, rng), flawed.rashes(HELD_PATIENTS, HELD_SHARE_B, rng)
    plan = Plan(labelled(train.features, train.ill), labelled(held.features, held.ill), 60, (12,))
    return Groups(plan, train, held, rng.permutation(HELD_PATIENTS))


@lru_cache(maxsize=2)
def mislabelled(seed: int, low: float, high: float, scattered: bool) -> Mislabelled:
    train, held = (flawed.spots(SPOTS, low, high, scattered, np.random.default_rng([seed, part])) for part in (0, 1))
    scaler = fit_scaler(train.size)
    train_rows, held_rows = (labelled(scaler.apply(part.size)[:, None], part.label) for part in (train, held))
    return Mislabelled(Plan(train_rows, held_rows, 20, (24, 24), start="playground"), train, held, scaler)


@lru_cache(maxsize=2)
def drifting(seed: int, drift: float, first_month: int) -> Drifting:
    rng = np.random.default_rng(seed)
    train, held = flawed.mail(EACH_MONTH, drift, rng), flawed.mail(EACH_MONTH, drift, rng)
    window = slice(first_month * EACH_MONTH, (first_month + WINDOW) * EACH_MONTH)
    scaler = fit_scaler(train.mistakes[window])
    train_rows, held_rows = (
        labelled(scaler.apply(part.mistakes[window])[:, None], part.spam[window]) for part in (train, held)
    )
    return Drifting(Plan(train_rows, held_rows, 10, start="small"), held, scaler)
