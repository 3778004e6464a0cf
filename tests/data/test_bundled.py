from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import load_digits

from fogwalk.data import bundled


def test_digits_are_those_of_scikit_learn():
    pixels, labels = load_digits(return_X_y=True)
    assert np.array_equal(bundled.digits().pixels, pixels)
    assert np.array_equal(bundled.digits().labels, labels)


def test_penguins_have_the_published_counts():
    penguins = bundled.penguins()
    assert Counter(penguins.species.tolist()) == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert np.isnan(penguins.body_mass_g).sum() == 2
    assert (penguins.sex == "").sum() == 11


def test_house_sales_are_complete_and_keep_repeat_sales():
    sales = bundled.house_sales()
    assert {len(column) for column in vars(sales).values()} == {2000}
    assert all(np.isfinite(column).all() for column in vars(sales).values() if column.dtype == float)
    assert len(set(sales.id)) < 2000
    assert all(zipcode.startswith("98") for zipcode in sales.zipcode)


def test_a_lab_cannot_change_the_shared_arrays():
    with pytest.raises(ValueError, match="read-only"):
        bundled.house_sales().price[0] = 0
