"""Descent, momentum, Nesterov and Adam are also held against scikit-learn's, in test_training.py."""

from itertools import islice

import numpy as np
import pytest

from fogwalk.models.optimisers import OPTIMISERS, fresh_memory


def path(name, slope, start, rate, beta=0.9, steps=600):
    places, memory = [start], fresh_memory(name, start)
    for _ in range(steps):
        place, memory = OPTIMISERS[name](places[-1], slope(places[-1]), memory, rate, beta)
        places.append(place)
    return np.array(places)


def houses(w):
    x, y = np.array([1, 1.5, 2]), np.array([200, 300, 400])
    return np.mean(2 * (w * x - y) * x)


def ravine(place):
    return place * [1, 100]


def steps_to_settle(distances, within):
    return np.flatnonzero(distances >= within)[-1] + 1


def test_descent_on_the_houses():
    assert path("descent", houses, 150.0, 0.1)[[1, 2, 10]] == pytest.approx([174.167, 186.653, 199.932], abs=5e-4)
    assert path("descent", houses, 150.0, 6 / 29)[1] == pytest.approx(200)
    assert path("descent", houses, 150.0, 0.41)[-1] == pytest.approx(200, abs=0.01)
    assert abs(path("descent", houses, 150.0, 0.42)[-1]) > 1e6


def test_momentum_hurts_on_the_houses():
    plain, rolling = (abs(path(name, houses, 150.0, 0.1) - 200) for name in ("descent", "momentum"))
    assert (steps_to_settle(plain, 0.05), steps_to_settle(rolling, 0.05)) == (11, 130)


def test_momentum_helps_in_a_ravine():
    start = np.array([1.0, 1.0])
    plain, rolling = (np.hypot(*path(name, ravine, start, 2 / 101, 0.7).T) for name in ("descent", "momentum"))
    within = 1e-3 * np.hypot(*start)
    assert (steps_to_settle(plain, within), steps_to_settle(rolling, within)) == (346, 79)
    # Along the floor, each step shrinks the distance by the larger root of this quadratic.
    assert rolling[301] / rolling[300] == pytest.approx(np.roots([1, 2 / 101 - 1 - 0.7, 0.7]).max())


@pytest.mark.parametrize("name", OPTIMISERS)
def test_nothing_leaves_an_exact_saddle_from_rest(name):
    assert not path(name, lambda place: place * [1, -1], np.zeros(2), 0.1, steps=20).any()


def test_rmsprop_on_an_even_slope_has_a_closed_form():
    strides = np.diff(path("rmsprop", lambda place: -7.0, 0.0, 0.1, steps=30))
    assert strides == pytest.approx(0.1 / np.sqrt(1 - 0.9 ** np.arange(1, 31)))


def test_nesterov_is_the_textbook_look_ahead():
    place, velocity = np.array([1.0, 1.0]), np.zeros(2)
    for ours in islice(path("nesterov", ravine, place, 0.005, steps=20), 1, None):
        velocity = 0.9 * velocity - 0.005 * ravine(place + 0.9 * velocity)
        place = place + velocity
        assert ours == pytest.approx(place + 0.9 * velocity)


@pytest.mark.parametrize("name", OPTIMISERS)
def test_a_hundred_starts_at_once_move_as_each_would_alone(name):
    starts = np.random.default_rng(0).normal(size=(100, 2))
    together = path(name, ravine, starts, 0.005, steps=20)
    for row in (0, 57, 99):
        np.testing.assert_array_equal(together[:, row], path(name, ravine, starts[row], 0.005, steps=20))


@pytest.mark.parametrize("name", OPTIMISERS)
def test_one_plain_number_can_be_a_parameter(name):
    assert path(name, houses, 150.0, 0.2)[-1] == pytest.approx(200, abs=5)
