import pytest

from fogwalk.labs import Moment, SettingError
from fogwalk.labs.course import lab_class
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.curve import curve_panel
from fogwalk.runs.run import Run
from fogwalk.runs.timeline import Timeline


def houses(**values):
    return Run(lab_class("houses"), values)


def test_a_timeline_stays_bounded_and_evenly_spread():
    timeline = Timeline(most=64, recent=8)
    for epoch in range(100_001):
        timeline.record(Moment(epoch, {}))
        assert len(timeline.items) <= 64
    epochs = [item.epoch for item in timeline.items]
    assert epochs[0] == 0
    assert epochs[-8:] == list(range(99_993, 100_001))
    assert max(b - a for a, b in zip(epochs, epochs[1:], strict=False)) <= 100_000 / 12  # noqa: RUF007


def test_each_kind_of_setting_has_its_effect():
    run = houses()
    run.step(3)
    run.set(lr=0.2, area=1)
    assert run.epoch == 3
    run.set(w=100)
    assert (run.epoch, run.state.w) == (0, 100)


def test_a_refused_change_changes_nothing():
    run = houses()
    run.step()
    with pytest.raises(SettingError, match=r"Starting w \(w\) must be a number from 0 to 400, not “nan”"):
        run.set(lr=0.2, w="nan")
    assert (run.epoch, run.values["lr"]) == (1, 0.1)


def test_rewinding_keeps_the_future_until_training_replaces_it():
    run = houses()
    run.step(2)
    run.set(lr=0.01)
    run.step(3)
    end = run.loss
    run.rewind(1)
    assert (run.epoch, run.values["lr"]) == (1, 0.1)
    run.rewind(5)
    assert (run.loss, run.values["lr"]) == (end, 0.01)
    run.rewind(1)
    run.step()
    run.rewind(5)
    assert run.epoch == 2


def test_a_pinned_run_is_drawn_and_named_by_what_differs():
    run = houses()
    run.step(20)
    run.pin()
    run.reset()
    run.set(lr=0.3)
    panel = curve_panel(run)
    assert "pinned: learning rate 0.1" in [getattr(mark, "label", "") for mark in panel.marks]
    assert panel.x.high == 20


def test_only_what_follows_the_prediction_counts():
    run = houses()
    attempt = Attempt(run, run.lab.challenges[0])
    run.set(lr=0.5)
    run.step(5)
    attempt.check()
    attempt.predict(0)
    attempt.check()
    assert (attempt.passed, run.epoch, run.values["lr"]) == (False, 0, 0.1)


def test_a_challenge_is_not_passed_by_changing_what_it_fixes():
    run = houses()
    attempt = Attempt(run, run.lab.challenges[1])
    attempt.predict(0)
    run.set(w=199)
    run.step()
    attempt.check()
    assert (attempt.passed, attempt.strayed) == (False, ["Starting w"])
