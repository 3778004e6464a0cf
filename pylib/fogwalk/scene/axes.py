"""Axes and their ticks, chosen here so that both painters show the same ones."""

import math
from functools import lru_cache
from typing import NamedTuple

from .numbers import number

Ticks = tuple[tuple[float, str], ...]


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    log: bool = False
    whole: bool = False  # tick whole numbers only
    ticks: Ticks | None = None  # None chooses round values; () with no label leaves a bare diagram


def round_up(value: float, factors: tuple[float, ...] = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)) -> float:
    """The next round number: a limit that does not twitch with every frame."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(factor * power for factor in factors if factor * power >= value * (1 - 1e-9))


@lru_cache(maxsize=256)
def ticks_of(axis: Axis) -> Ticks:
    if axis.ticks is not None:
        return axis.ticks
    low, high = sorted((axis.low, axis.high))
    if axis.log:
        first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
        stride = max(1, math.ceil((last - first) / 5))
        values = [10.0**power for power in range(first, last + 1) if power % stride == 0]
    else:
        step = max(round_up((high - low) / 7.5, (1, 2, 5, 10)), 1 if axis.whole else 0)
        values = [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    # Beside 10,000, a plain 5000 would look like another kind of number.
    grouped_from = 1e3 if max(abs(low), abs(high)) >= 1e4 else 1e4
    return tuple((value, number(value, 6, grouped_from).removeprefix("1×")) for value in values)


@lru_cache(maxsize=256)
def is_named(axis: Axis) -> bool:
    """Whether the ticks are names, or a warped scale: a position is then no number that the learner would know."""
    return any(text != number(value, 6) for value, text in axis.ticks or ())
