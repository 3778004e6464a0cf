"""Generated card payments, a few of them fraud."""

from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array

FEATURES = ("amount", "distance from home", "lateness", "payments that hour")


class Payments(NamedTuple):
    features: Array  # (payments, features), in standard deviations from the usual
    fraud: Array  # 1 or 0


def payments(count: int, fraud_share: float, rng: np.random.Generator) -> Payments:
    """A fraud is one standard deviation higher in each feature, so the two kinds overlap, as real ones do."""
    fraud = (np.arange(count) < round(count * fraud_share)).astype(int)
    return Payments((rng.standard_normal((count, len(FEATURES))) + fraud[:, None]).round(2), fraud)
