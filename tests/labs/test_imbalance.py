"""The imbalance lab: accuracy hides the misses, and a threshold or class weights trade them for false alarms."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import fogwalk
from fogwalk.labs import Touch
from fogwalk.labs.imbalance import picture, working


def trained(seed=None, epochs=10, **settings):
    seeds = {} if seed is None else {"data_seed": seed, "weight_seed": seed + 1, "order_seed": seed}
    run = fogwalk.lab("imbalance", **seeds, **settings)
    run.step(epochs)
    return run


def tally(run):
    return run.lab.tally(run.state)


def accuracy_hides_the_misses(seed):
    scored = tally(trained(seed))
    return scored.baseline == 0.99 and scored.accuracy > 0.985 and scored.recall < 0.2


def a_low_threshold_trades_precision_for_recall(seed):
    scored = tally(trained(seed, threshold=2))
    return scored.recall > 0.65 and scored.precision < 0.2 and scored.accuracy < 0.95


def weights_trade_accuracy_for_recall(seed):
    scored = tally(trained(seed, weighted=True))
    return scored.recall > 0.75 and scored.accuracy < 0.9


def weights_leave_the_overlap_as_it_was(seed):
    def ranking(scored):
        return np.mean(scored.frauds[:, None] > scored.legitimate)

    return abs(ranking(tally(trained(seed, weighted=True))) - ranking(tally(trained(seed)))) < 0.02


every_claim = pytest.mark.parametrize(
    "claim",
    [
        accuracy_hides_the_misses,
        a_low_threshold_trades_precision_for_recall,
        weights_trade_accuracy_for_recall,
        weights_leave_the_overlap_as_it_was,
    ],
)


@every_claim
def test_it_holds_at_the_defaults(claim):
    assert claim(None)


@pytest.mark.full
@every_claim
def test_it_holds_on_other_seeds(claim):
    assert sum(map(claim, range(1, 21))) >= 18


def test_the_scores_agree_with_scikit_learn():
    run = trained(threshold=5)
    inputs, truth, _ = run.lab.plan.held
    alarms = 1 / (1 + np.exp(-inputs @ run.state.parameters[:-1] - run.state.parameters[-1])) > 0.05
    scored = tally(run)
    counts = [[scored.passed, scored.false_alarms], [scored.missed, scored.caught]]
    assert counts == metrics.confusion_matrix(truth, alarms).tolist()
    assert scored.precision == pytest.approx(metrics.precision_score(truth, alarms))
    assert scored.recall == pytest.approx(metrics.recall_score(truth, alarms))


@pytest.mark.parametrize("weighted", [False, True])
def test_training_arrives_at_scikit_learns_regression(weighted):
    run = trained(epochs=80, weighted=weighted)
    run.set(lr=0.01)
    run.step(240)
    inputs, targets, _ = run.lab.plan.train
    theirs = LogisticRegression(C=1e9, tol=1e-9, class_weight="balanced" if weighted else None).fit(
        inputs, targets[:, 0]
    )
    assert run.state.parameters == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=0.03)


def test_always_legitimate_scores_99_per_cent_and_catches_nothing():
    run = trained(weighted=True)
    run.apply(run.lab.actions["never_ring"].method(run.lab, run.state))
    scored = tally(run)
    assert (scored.accuracy, scored.recall, scored.precision, run.epoch) == (0.99, 0, None, 10)


@pytest.mark.parametrize(("x", "threshold"), [(0, 50), (np.log(2 / 98), 2), (picture.LOW, 0.01), (picture.HIGH, 100)])
def test_dragging_sets_the_threshold_and_keeps_the_model(x, threshold):
    run = trained(epochs=2, threshold=30)
    run.apply(run.lab.touch(run.state, Touch("payments", "drag", x, 0, "threshold")))
    assert (run.lab.threshold, run.epoch) == (threshold, 2)


def test_the_threshold_from_the_costs_has_a_far_smaller_bill():
    plain, wide = trained(), trained(threshold=2)
    assert working.bill(wide.lab, tally(wide)) < 0.6 * working.bill(plain.lab, tally(plain))
