import numpy as np
import pytest

from fogwalk.labs import SettingError, Touch
from fogwalk.labs.overfitting import LAB, samples
from fogwalk.runs.run import Run
from tests.labs.pressing import press


def trained(presses, **values):
    run = Run(LAB, values)
    run.step(presses)
    return run


def touch(run, *gesture):
    run.apply(run.lab.touch(run.state, Touch(*gesture)))


def effects(seed):
    run = trained(11, data_seed=seed)
    worst, best = run.metrics["validation"], run.lab.fit(run.lab.best_degree(run.state)).validation
    return {
        "a U": min(run.lab.fit(0).validation, worst) > 1.5 * best,
        "more data helps": trained(11, data_seed=seed, count=100).metrics["validation"] < worst / 1.5,
        "ridge helps": trained(11, data_seed=seed, ridge=0.01).metrics["validation"] < worst / 1.5,
    }


def test_the_effects_show_at_the_defaults():
    assert all(effects(0).values())


@pytest.mark.full
def test_the_effects_show_on_other_seeds():
    assert np.sum([list(effects(seed).values()) for seed in range(1, 21)], axis=0).min() >= 18


@pytest.mark.parametrize("count", [2, 12, 21, 200])
def test_training_error_never_rises(count):
    losses = [moment.metrics["loss"] for moment in trained(22, count=count).history]
    assert np.all(np.diff(losses) <= 1e-12)


def test_a_press_at_the_top_degree_counts_and_says_which_degree_is_shown():
    run = trained(14)
    assert (run.epoch, run.status, run.lab.degree(run.state)) == (14, "converged", 11)
    assert run.loss < 1e-20
    assert run.verdict.message.startswith("Memorised")
    assert run.scene().readouts[-1][:2] == ("degree", "11")


def test_going_back_to_a_degree_shows_that_model_until_the_next_press():
    run = trained(8)
    touch(run, "errors", "tap", 3.2, 1)
    assert run.loss == trained(3).loss
    run.step()
    assert run.loss == trained(9).loss


@pytest.mark.parametrize("values", [{"count": 1}, {"emptied": True}, {"points": "0.5,1;0.5,2"}])
def test_too_few_points_are_explained_with_a_way_back(values):
    run = Run(LAB, values)
    assert (run.status, run.blocked, run.loss) == ("stuck", True, None)
    assert "Too few points" in run.verdict.message
    run.apply(run.verdict.way_back[1])
    run.step()
    assert (run.status, run.epoch) == ("ready", 1)


def test_the_memorised_curve_follows_a_dragged_point():
    run = trained(11)
    touch(run, "fit", "drag", 0.0, 2.0, "point", 5)
    assert run.lab.polynomial.predict(run.lab.fit(11).coefficients, np.zeros(1)) == pytest.approx(2)


def test_the_parts_of_the_error_add_up_to_what_is_measured():
    refits = trained(0).lab.refitted
    parts = [refits.parts(degree) for degree in range(12)]
    assert [sum(each[:3]) for each in parts] == pytest.approx([each.measured for each in parts], rel=0.06)
    assert parts[0].bias_squared > parts[0].variance
    assert parts[11].bias_squared < parts[11].variance


def test_the_test_set_is_not_even_generated_until_it_is_opened_and_opens_once(monkeypatch):
    streams, held_out = [], samples.held_out
    monkeypatch.setattr(samples, "held_out", lambda *given: streams.append(given[1]) or held_out(*given))
    run = trained(12, refits=True)
    run.scene(), run.details(), run.lab.predictions(run.state)
    assert samples.TEST not in streams
    press(run, "open_test")
    assert samples.TEST in streams
    run.reset()
    with pytest.raises(SettingError, match="has been used"):
        press(run, "open_test")
    run.turn("data_seed", 1)
    assert not run.lab.test_result
