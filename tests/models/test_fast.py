import numpy as np
import pytest

from fogwalk.models import fast
from fogwalk.models.fast import flush_tiny, large_product, quickest_product, row_of_ones


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(("inputs", "units"), [(2, 4), (30, 30), (64, 32), (64, 1), (2, 64), (240, 96)])
def test_every_form_is_the_matrix_product(inputs, units, order):
    rng = np.random.default_rng(0)
    left, right = rng.normal(size=(inputs, 10)).T, rng.normal(size=(inputs, units)).copy(order)
    for product in (quickest_product((inputs, units), 10), large_product):
        out = np.ones((10, units))
        product(left, right, out)
        np.testing.assert_allclose([product(left, right), out], [left @ right] * 2, atol=1e-12)


@pytest.mark.parametrize("most", [0, 1, 8, 200])
def test_a_product_that_skips_zeros_is_the_matrix_product(most):
    rng = np.random.default_rng(most)
    left, right = np.zeros((50, 240)), rng.normal(size=(240, 96))
    for row, count in enumerate([0, most, *rng.integers(0, min(most, 8) + 1, 48)]):
        left[row, rng.permutation(240)[:count]] = rng.normal(size=count)
    for product in (large_product(left, right), fast.sparse_product(left, left != 0, right)):
        np.testing.assert_allclose(product, left @ right, atol=1e-12)


def test_the_browsers_tanh_is_tanh(monkeypatch):
    monkeypatch.setattr(fast, "MANY", 0)
    z = np.r_[np.linspace(-30, 30, 6001), 1e-12, -1e300, 1e300, np.inf, -np.inf, np.nan]
    with np.errstate(over="ignore"):  # WebAssembly has no such warnings
        np.testing.assert_allclose(fast.quick_tanh(z), np.tanh(z), rtol=0, atol=5e-16)


def test_a_row_of_ones_adds_up_columns():
    table = np.arange(12.0).reshape(4, 3)
    assert (row_of_ones(4).dot(table) == table.sum(axis=0)).all()


def test_only_tiny_numbers_are_flushed():
    flushed = flush_tiny(np.array([5e-324, -1e-200, 1e-30, -2, np.inf, np.nan]))
    np.testing.assert_equal(flushed, [0, 0, 1e-30, -2, np.inf, np.nan])
