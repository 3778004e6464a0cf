import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from fogwalk.data.scaling import fit_scaler
from fogwalk.data.splits import split_rows


def test_each_row_is_dealt_once():
    split = split_rows(100, np.random.default_rng(0), validation=0.25, test=0.1)
    assert [len(part) for part in split] == [65, 25, 10]
    assert sorted(np.concatenate(split)) == list(range(100))


def test_the_validation_share_leaves_the_test_set_alone():
    small, large = (split_rows(50, np.random.default_rng(1), validation=share) for share in (0, 0.5))
    assert np.array_equal(small.test, large.test)
    assert len(small.validation) == 0


@pytest.mark.parametrize(("count", "validation", "test"), [(2, 0.2, 0.2), (10, 0.5, 0.5), (10, -0.1, 0), (0, 0, 0)])
def test_an_impossible_split_is_refused(count, validation, test):
    with pytest.raises(ValueError, match=r"Too few rows|less than 1"):
        split_rows(count, np.random.default_rng(0), validation, test)


def test_scaling_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    train, held_out = rng.normal(5, 3, (30, 3)), rng.normal(9, 1, (10, 3))
    train[:, 2] = 0.1
    scaler = fit_scaler(train)
    assert np.allclose(scaler.apply(held_out), StandardScaler().fit(train).transform(held_out))
    assert np.allclose(scaler.undo(scaler.apply(held_out)), held_out)
