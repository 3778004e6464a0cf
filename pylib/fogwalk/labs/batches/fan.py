"""What many different batches would each say about the way down from one spot."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array

from .sales import SALES, Valley

ARROWS = 40


class Fan(NamedTuple):
    """Downhill directions for the two weights: gradients with their signs changed."""

    batches: Array  # one row each
    exact: Array

    @property
    def angle(self) -> float:
        """How far a batch's direction is from the exact one, on average, in degrees."""
        across, up = self.exact
        return float(np.degrees(np.abs(np.arctan2(self.batches @ (-up, across), self.batches @ self.exact))).mean())


def fan_at(ground: Valley, parameters: Array, batch_size: int, seed: int) -> Fan:
    downhill = -ground.slopes(parameters)[:, :2]
    return Fan(downhill[_shuffles(seed)[:, :batch_size]].mean(axis=1), downhill.mean(axis=0))


@lru_cache(maxsize=2)
def _shuffles(seed: int) -> Array:
    """A larger batch extends a smaller one, so that the fan closes smoothly under the slider."""
    return np.random.default_rng(seed).permuted(np.tile(np.arange(SALES), (ARROWS, 1)), axis=1)
