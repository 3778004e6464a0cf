import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.svm import LinearSVC

from fogwalk.models import margin, perceptron


def separable(seed):
    rng = np.random.default_rng(seed)
    inputs = perceptron.append_one(rng.uniform(-5, 5, (25, 2 + seed % 2)))
    scores = inputs @ rng.normal(size=inputs.shape[1])
    clear = np.abs(scores) > 0.3
    return inputs[clear], np.sign(scores[clear])


def settle(inputs, y, rate=1.0):
    weights, updates = np.zeros(inputs.shape[1]), 0
    while len(path := perceptron.train_epoch(weights, inputs, y, rate)) > 1:
        weights, updates = path[-1], updates + len(path) - 1
    return weights, updates


def test_it_trains_as_scikit_learn_does():
    inputs, y = separable(0)
    weights = np.zeros(3)
    for _ in range(3):
        weights = perceptron.train_epoch(weights, inputs, y, 0.5)[-1]
    theirs = Perceptron(eta0=0.5, max_iter=3, tol=None, shuffle=False).fit(inputs[:, :2], y)
    assert weights == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


def test_updates_stay_within_a_bound_that_comes_from_a_real_separator():
    for seed in range(200):
        inputs, y = separable(seed)
        found = margin.separate(inputs, y)
        assert np.linalg.norm(found.weights) == pytest.approx(1)
        assert np.min(y * (inputs @ found.weights)) >= found.margin - 1e-12 > 0
        assert settle(inputs, y)[1] <= margin.most_updates(found)


def test_the_bound_can_be_met_exactly():
    inputs, y = np.eye(4), np.array([1.0, -1, 1, -1])
    assert settle(inputs, y)[1] == margin.most_updates(margin.separate(inputs, y)) == 4


@pytest.mark.parametrize("seed", range(4))
def test_the_margin_is_that_of_a_support_vector_machine(seed):
    inputs, y = separable(seed)
    theirs = LinearSVC(C=1e6, fit_intercept=False, dual=False, tol=1e-12).fit(inputs, y).coef_[0]
    assert margin.separate(inputs, y).margin == pytest.approx(1 / np.linalg.norm(theirs), rel=1e-3)


def test_there_is_a_margin_just_when_a_linear_program_finds_a_separator():
    outcomes = set()
    for seed in range(150):
        rng = np.random.default_rng(seed)
        count = 2 + seed % 7
        # Whole numbers make repeated points and points in a row, which are the hard cases.
        inputs, y = perceptron.append_one(rng.integers(-2, 3, (count, 2))), rng.choice([-1.0, 1.0], count)
        possible = linprog(np.zeros(3), -inputs * y[:, None], -np.ones(count), bounds=(None, None)).success
        assert (margin.separate(inputs, y).margin > 0) == possible
        outcomes.add(possible)
    assert outcomes == {True, False}


@pytest.mark.parametrize("rate", [0.01, 0.1, 0.37, 1, 10])
def test_the_far_pair_breaks_the_on_screen_bound_and_keeps_the_true_one(rate):
    inputs, y = perceptron.append_one(np.array([[9.0, 0], [11, 0]])), np.array([-1.0, 1])
    assert settle(inputs, y, rate)[1] == 202 > (11 / 1) ** 2
    # By hand: R² = 122, and the best weights are (1, 0, −10) / √101, so γ² = 1 / 101.
    assert margin.most_updates(margin.separate(inputs, y)) == 122 * 101


def test_from_a_zero_start_the_rate_only_scales_the_weights():
    for seed in range(20):
        weights, updates = settle(*separable(seed))
        scaled, same = settle(*separable(seed), rate=0.03)
        assert same == updates
        assert scaled == pytest.approx(0.03 * weights)
