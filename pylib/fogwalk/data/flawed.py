"""Generated examples for three ways in which data misleads: who is in it, who labelled it, and when."""

from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array

SIGNS = 8  # measurements of a rash
CLEARNESS = 2.0  # standard deviations from an ill patient's telling sign to the point of doubt
LARGEST_SPOT = 12.0  # mm
RISKY_FROM = 4.0  # mm
MONTHS = 36


class Rashes(NamedTuple):
    features: Array  # the signs, then the group as -1 or 1
    ill: Array
    in_b: Array  # group B comes first


class Spots(NamedTuple):
    size: Array
    risky: Array  # the truth
    label: Array  # what was written down


class Mail(NamedTuple):
    month: Array  # with its fraction
    mistakes: Array  # of spelling, per 1,000 words
    spam: Array


def rashes(count: int, share_b: float, rng: np.random.Generator) -> Rashes:
    """The illness is equally plain in both groups, but shows in one sign in group A and in another in group B."""
    rows = np.arange(count)
    in_b, ill = rows < round(count * share_b), rows % 2
    signs = rng.standard_normal((count, SIGNS))
    signs[rows, in_b.astype(int)] += CLEARNESS * (2 * ill - 1)
    return Rashes(np.column_stack([signs.round(2), 2.0 * in_b - 1]), ill, in_b)


def spots(count: int, low: float, high: float, scattered: bool, rng: np.random.Generator) -> Spots:
    """Every label between two sizes is wrong or, if `scattered`, just as many are wrong but chosen at random."""
    size = rng.uniform(0, LARGEST_SPOT, count).round(2)
    risky = size > RISKY_FROM
    wrong = (size >= low) & (size < high)
    return Spots(size, risky, risky ^ (rng.permutation(wrong) if scattered else wrong))


def mail(each_month: int, drift: float, rng: np.random.Generator) -> Mail:
    """Spam has more spelling mistakes, but everyone's fall by `drift` a month. In order of month."""
    rows = np.arange(MONTHS * each_month)
    month, spam = (rows + 0.5) / each_month, rows % 2
    mistakes = 20 + 7 * spam - drift * month + 1.7 * rng.standard_normal(len(rows))
    return Mail(month, mistakes.round(2), spam)
