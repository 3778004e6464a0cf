import numpy as np
import pytest

from fogwalk.models.fast import flush_tiny, large_product, quickest_product, row_of_ones


@pytest.mark.parametrize(
    ("inputs", "units", "form"), [(2, 4, np.ndarray.dot), (64, 32, np.matmul), (240, 96, large_product)]
)
def test_every_form_is_the_matrix_product(inputs, units, form):
    rng = np.random.default_rng(0)
    left, right, out = rng.normal(size=(inputs, 10)).T, rng.normal(size=(inputs, units)), np.ones((10, units))
    product = quickest_product((inputs, units), 10)
    assert product is form
    product(left, right, out)
    np.testing.assert_allclose([product(left, right), out], [left @ right] * 2, atol=1e-12)


def test_a_row_of_ones_adds_up_columns():
    table = np.arange(12.0).reshape(4, 3)
    assert (row_of_ones(4).dot(table) == table.sum(axis=0)).all()


def test_only_tiny_numbers_are_flushed():
    flushed = flush_tiny(np.array([5e-324, -1e-200, 1e-30, -2, np.inf, np.nan]))
    np.testing.assert_equal(flushed, [0, 0, 1e-30, -2, np.inf, np.nan])
