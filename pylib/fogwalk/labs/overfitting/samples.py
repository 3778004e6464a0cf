"""Generated data: one true curve, plus noise. Each use has its own stream of random numbers."""

from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array

TRAINING, VALIDATION, TEST, REFIT, REFIT_SCORING = range(5)
HELD_OUT = {VALIDATION: 40, TEST: 200}
REFITS = 50


class Sample(NamedTuple):
    x: Array
    y: Array


def truth(x: Array) -> Array:
    curve: Array = np.sin(3.6 * x + 0.7) + 0.3 * x
    return curve


def training(seed: int, count: int, noise: float) -> Sample:
    """Roughly evenly spaced, with a point at each end, so that no error comes from guessing beyond the data."""
    rng = np.random.default_rng([seed, TRAINING])
    x = np.linspace(-1, 1, count)
    x[1:-1] += rng.uniform(-0.6, 0.6, x[1:-1].size) / count
    x = x.round(3)
    return Sample(x, (truth(x) + noise * rng.normal(size=count)).round(3))


def held_out(seed: int, stream: int, noise: float) -> Sample:
    """One point somewhere in each of many equal strips."""
    rng, count = np.random.default_rng([seed, stream]), HELD_OUT[stream]
    x = 2 * (np.arange(count) + rng.uniform(size=count)) / count - 1
    return Sample(x, truth(x) + noise * rng.normal(size=count))


def remeasured(seed: int, stream: int, x: Array, noise: float) -> Array:
    """Fresh readings at the same places: one column for each refit."""
    return truth(x)[:, None] + noise * np.random.default_rng([seed, stream]).normal(size=(len(x), REFITS))
