"""Standardising: shifts and stretches each column to mean 0 and standard deviation 1."""

from dataclasses import dataclass

import numpy as np

from fogwalk.models.arrays import Array


@dataclass(frozen=True, eq=False)
class Scaler:
    mean: Array  # one per column
    spread: Array  # the standard deviation, or 1 for a column that never changes

    def apply(self, values: Array) -> Array:
        return np.asarray((values - self.mean) / self.spread)

    def undo(self, scaled: Array) -> Array:
        return np.asarray(scaled * self.spread + self.mean)


def fit_scaler(training_values: Array) -> Scaler:
    """Takes (rows,) or (rows, columns). Give it training rows only: held-out rows must stay unseen."""
    # Rounding gives a constant column a tiny deviation rather than zero, so compare its ends as well.
    deviation = training_values.std(axis=0)
    varies = (training_values.max(axis=0) > training_values.min(axis=0)) & (deviation > 0)
    return Scaler(mean=np.asarray(training_values.mean(axis=0)), spread=np.where(varies, deviation, 1.0))
