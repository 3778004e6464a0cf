import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.polynomial.legendre import legvander
from sklearn.linear_model import Ridge

from fogwalk.models import polynomial

GRID = np.linspace(-1, 1, 50)


def sample(seed, count=30):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, count)
    return x, np.sin(3 * x) + rng.normal(0, 0.2, count)


@pytest.mark.parametrize("degree", [0, 1, 2, 20])
def test_the_recurrence_gives_numpys_legendre_polynomials(degree):
    assert polynomial.legendre(GRID, degree) == pytest.approx(legvander(GRID, degree), abs=1e-12)


@pytest.mark.parametrize("degree", [0, 1, 5, 12])
def test_the_curve_is_the_one_that_plain_powers_give(degree):
    x, y = sample(0)
    ours = polynomial.predict(polynomial.fit(x, y, degree), GRID)
    assert ours == pytest.approx(Polynomial.fit(x, y, degree)(GRID), abs=1e-7)


@pytest.mark.parametrize("ridge", [0.001, 0.1])
def test_ridge_agrees_with_scikit_learn_and_leaves_the_intercept_free(ridge):
    x, y = sample(1)
    theirs = Ridge(alpha=ridge * len(x)).fit(legvander(x, 9)[:, 1:], y + 100)
    assert polynomial.fit(x, y + 100, 9, ridge) == pytest.approx([theirs.intercept_, *theirs.coef_])


@pytest.mark.parametrize("squeeze", [1, 0.01])
def test_training_error_never_rises_with_degree(squeeze):
    for seed in range(40):
        x, y = sample(seed, count=2 + seed)
        x = (squeeze * x).round(3)
        fits = [polynomial.fit(x, y, degree) for degree in range(polynomial.highest_degree(x, 20) + 1)]
        errors = [polynomial.mean_squared_error(polynomial.predict(fit, x), y) for fit in fits]
        assert np.all(np.diff(errors) <= 1e-9)


@pytest.mark.parametrize(("x", "degree"), [([], 0), ([0.5], 0), ([0.5, 0.5], 0), ([0, 0, 1, -1], 2), (GRID, 20)])
def test_the_highest_degree_counts_distinct_places(x, degree):
    assert polynomial.highest_degree(np.array(x, float), 20) == degree


def test_refitted_variance_matches_the_closed_form():
    # At the training places, least squares has variance σ² × coefficients ÷ points, and no bias if the truth fits.
    x, truth = GRID, GRID**3
    readings = truth[:, None] + np.random.default_rng(0).normal(0, 0.3, (len(x), 4000))
    bias_squared, variance = polynomial.bias_and_variance(polynomial.predict(polynomial.fit(x, readings, 5), x), truth)
    assert variance == pytest.approx(0.3**2 * 6 / len(x), rel=0.03)
    assert bias_squared < 1e-4
