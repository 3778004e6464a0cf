"""Fifty fits to fresh noise at the same places, and what their error is made of."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fogwalk.models.arrays import Array

from . import samples

if TYPE_CHECKING:
    from .lab import Overfitting

PLACES = 80  # at which the refits are scored


class Parts(NamedTuple):
    noise: float
    bias_squared: float
    variance: float
    measured: float  # on fresh noisy points, without using the other three


class Refits:
    def __init__(self, lab: "Overfitting") -> None:
        self.lab = lab
        self.x = 2 * (np.arange(PLACES) + 0.5) / PLACES - 1
        self.truth = samples.truth(self.x)
        self.shapes = lab.polynomial.legendre(self.x, lab.top)
        self.readings = samples.remeasured(lab.data_seed, samples.REFIT, lab.training.x, lab.noise)
        self.fresh = samples.remeasured(lab.data_seed, samples.REFIT_SCORING, self.x, lab.noise)
        self._parts: dict[int, Parts] = {}

    def coefficients(self, degree: int) -> Array:
        """One column for each refit."""
        columns: Array = self.lab.polynomial.fit(self.lab.training.x, self.readings, degree, self.lab.ridge)
        return columns

    def parts(self, degree: int) -> Parts:
        if degree not in self._parts:
            polynomial, curves = self.lab.polynomial, self.shapes[:, : degree + 1] @ self.coefficients(degree)
            measured = polynomial.mean_squared_error(curves, self.fresh)
            bias_squared, variance = polynomial.bias_and_variance(curves, self.truth)
            self._parts[degree] = Parts(self.lab.noise**2, bias_squared, variance, measured)
        return self._parts[degree]
