"""The bad-data lab: each flaw hides behind a good score, and better data cures it."""

import numpy as np
import pytest

import fogwalk
from fogwalk.data import flawed
from fogwalk.labs import Touch
from tests.labs.pressing import press


def trained(seed=0, epochs=10, **settings):
    run = fogwalk.lab("bad-data", data_seed=seed, weight_seed=seed, order_seed=seed, **settings)
    run.step(epochs)
    return run


def the_rare_group_suffers_and_recovers(seed):
    run = trained(seed)
    rare = run.lab.by_group(run.state)
    press(run, "balance")
    run.step(10)
    even = run.lab.by_group(run.state)
    return rare.everyone > 0.9 and rare.a - rare.b > 0.2 and min(even.a, even.b) > 0.9


def wrong_labels_are_learned_with_confidence(seed):
    run = trained(seed, flaw="labels")
    scored = run.lab.by_labels(run.state)
    return scored.chance < 0.1 and scored.by_labels > 0.93 and scored.by_truth < 0.87


def scattered_mistakes_are_outvoted(seed):
    run = trained(seed, flaw="labels", wrong="scattered")
    scored = run.lab.by_labels(run.state)
    return scored.by_truth > 0.94 and 0.7 < scored.chance < 0.95


def the_frozen_model_goes_stale_and_new_mail_cures_it(seed):
    run = trained(seed, flaw="drift", month=36)
    stale = run.lab.by_month(run.state)
    press(run, "refresh")
    run.step(10)
    fresh = run.lab.by_month(run.state)
    decayed = stale.accuracy[2] > 0.93 and stale.accuracy[-1] < 0.55 and stale.confidence[-1] > stale.confidence[2]
    return decayed and fresh.accuracy[-1] > 0.93


every_claim = pytest.mark.parametrize(
    "claim",
    [
        the_rare_group_suffers_and_recovers,
        wrong_labels_are_learned_with_confidence,
        scattered_mistakes_are_outvoted,
        the_frozen_model_goes_stale_and_new_mail_cures_it,
    ],
)


@every_claim
def test_it_holds_at_the_defaults(claim):
    assert claim(0)


@pytest.mark.full
@every_claim
def test_it_holds_on_other_seeds(claim):
    assert sum(map(claim, range(1, 21))) >= 18


def test_neither_group_is_harder_than_the_other():
    features, ill, in_b = flawed.rashes(20_000, 0.5, np.random.default_rng(0))
    right = (np.where(in_b, features[:, 1], features[:, 0]) > 0) == ill
    within_two_deviations = 0.9772
    assert [right[in_b].mean(), right[~in_b].mean()] == pytest.approx([within_two_deviations] * 2, abs=0.005)


def test_sorting_the_crowd_shows_every_patient_once():
    run = trained(apart=True)
    points = [mark for mark in run.scene().stage[1].marks if hasattr(mark, "hollow")]
    seats = [seat for mark in points for seat in zip(mark.x, mark.y, strict=True)]
    assert len(seats) == len(set(seats)) == 1000
    crosses = sum(len(mark.x) for mark in points if mark.color == "error")
    assert crosses == round(1000 * (1 - run.lab.by_group(run.state).everyone))


def test_scattering_keeps_the_number_of_wrong_labels():
    ranged, scattered = (flawed.spots(600, 7, 9, each, np.random.default_rng(0)) for each in (False, True))
    assert np.sum(ranged.label != ranged.risky) == np.sum(scattered.label != scattered.risky) > 80


def test_the_ends_of_the_range_can_be_dragged_past_each_other():
    run = trained(epochs=0, flaw="labels")
    run.apply(run.lab.touch(run.state, Touch("spots", "drag", 10.52, 0, "end", 0)))
    train = run.lab.mislabelled.train
    assert np.array_equal(train.label != train.risky, (train.size >= 9) & (train.size < 10.5))


def test_time_passes_without_changing_a_weight_and_does_no_harm_without_drift():
    run = trained(flaw="drift", drift=0)
    before = run.state
    run.apply(run.lab.touch(run.state, Touch("mail", "drag", 36, 0, "now")))
    assert run.state is before
    assert run.lab.now == 36
    assert run.lab.by_month(run.state).accuracy.min() > 0.93
