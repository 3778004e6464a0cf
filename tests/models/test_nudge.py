import numpy as np
import pytest

from fogwalk.models.nudge import check_gradient, nudged_gradient

PLACE = np.array([[0.3, -1.2], [2.0, 0.0]])


def waves(place):
    return np.sin(place).sum()


def test_nudging_finds_a_known_slope_and_leaves_the_parameters_alone():
    place = PLACE.copy()
    assert nudged_gradient(waves, place) == pytest.approx(np.cos(PLACE))
    assert check_gradient(waves, place, np.cos(PLACE)).agrees
    assert (place == PLACE).all()


@pytest.mark.parametrize("factor", [1.001, -1, 0, np.nan, np.inf])
def test_a_planted_error_is_found_where_it_is(factor):
    gradient = np.cos(PLACE)
    gradient[1, 0] *= factor
    check = check_gradient(waves, PLACE, gradient)
    assert (check.agrees, check.position) == (False, 2)
    assert check.nudged == pytest.approx(np.cos(2))


@pytest.mark.parametrize("w", [150, 200.0, 1e9])
def test_a_right_gradient_passes_at_any_scale(w):
    assert check_gradient(lambda w: (w - 200) ** 2 + 1e6, w, 2 * (w - 200)).agrees


def test_a_gradient_of_the_wrong_shape_is_named():
    with pytest.raises(ValueError, match=r"shape \(4,\)"):
        check_gradient(waves, PLACE, np.zeros(4))
