import numpy as np
import pytest

from fogwalk.labs import Touch
from fogwalk.labs.perceptron import LAB, boundary
from fogwalk.runs.run import Run


def finished(**values):
    run = Run(LAB, values)
    while run.status == "ready" and run.epoch < 500:
        run.step()
    return run


def touch(run, *gesture):
    run.apply(run.lab.touch(run.state, Touch("plane", *gesture)))


def test_the_default_run_takes_ten_epochs_and_its_loss_does_not_fall_steadily():
    run = finished()
    assert (run.status, run.epoch, run.loss) == ("converged", 10, 0)
    losses = [moment.metrics["loss"] for moment in run.history]
    assert losses[0] == 1
    assert np.diff(losses).max() > 0
    assert [moment.metrics["best"] for moment in run.history] == list(np.minimum.accumulate(losses))


@pytest.mark.full
def test_the_effects_show_on_other_seeds():
    several = harder = 0
    for seed in range(1, 21):
        usual, wide, narrow = (finished(data_seed=seed, gap=gap) for gap in (LAB.gap.default, 2, 0.2))
        for run in (usual, wide, narrow, finished(data_seed=seed, data="xor", product=True)):
            assert run.status == "converged"
            assert run.state.updates <= run.lab.bound
        assert finished(data_seed=seed, data="xor").status == "stuck"
        several += usual.epoch >= 3
        harder += narrow.state.updates > wide.state.updates
    assert several >= 18
    assert harder >= 18


def test_the_far_pair_takes_202_updates():
    assert finished(data="pair").state.updates == 202


def test_xor_is_explained_and_the_way_back_solves_it():
    run = finished(data="xor")
    assert (run.status, run.lab.bound, run.blocked) == ("stuck", None, False)
    run.apply(run.verdict.way_back[1])
    run.step(5)
    assert run.lab.product
    assert run.status == "converged"


@pytest.mark.parametrize("values", [{"emptied": True}, {"points": "1,1,1;2,0,1"}])
def test_too_few_points_are_explained_with_a_way_back(values):
    run = Run(LAB, values)
    assert run.blocked
    assert "nothing to tell apart" in run.verdict.message
    run.apply(run.verdict.way_back[1])
    assert run.status == "ready"


def test_two_taps_on_an_empty_plot_give_both_colours():
    run = Run(LAB, {"emptied": True})
    touch(run, "tap", 1, 1)
    touch(run, "tap", -2, 0)
    run.step(3)
    assert run.status == "converged"


def test_a_point_can_be_dragged_and_removed():
    run = Run(LAB)
    rows = run.lab.rows
    touch(run, "drag", 1.234, 99, "point", 3)
    assert run.lab.rows[3].tolist() == [1.23, 6, rows[3, 2]]
    touch(run, "remove", 0, 0, "point", 3)
    assert np.array_equal(run.lab.rows, np.delete(rows, 3, axis=0))


@pytest.mark.parametrize("change", [{"lr": 2}, {"points": "1,1,1;2,0,-1"}])
def test_the_bound_is_withdrawn_by_a_change_in_mid_run(change):
    run = Run(LAB)
    run.step(2)
    run.set(**change)
    run.step(2)
    assert "needs a fresh start" in run.scene().stage[2].description
    run.reset()
    run.step()
    assert f"The bound is {run.lab.bound:,}" in run.scene().stage[2].description


def test_stepping_through_every_point_makes_the_same_epoch():
    whole, slow = Run(LAB), Run(LAB, {"every": True})
    whole.step()
    for _ in slow.lab.rows:
        slow.substep()
    assert slow.epoch == 1
    assert np.array_equal(slow.state.path, whole.state.path)


@pytest.mark.parametrize("weights", [(1, 2, -3), (2, 0, 1), (0, -1, 2), (1, -2, 3, 1), (1, 0, -2, 4)])
def test_the_line_drawn_is_where_the_score_is_zero(weights):
    line = boundary.line(np.array(weights, float), 6)
    x1, x2 = (values[np.abs(line.y) < 6.29] for values in (line.x, line.y))
    inputs = [x1, x2, x1 * x2][: len(weights) - 1]
    assert np.dot(weights[:-1], inputs) + weights[-1] == pytest.approx(0, abs=1e-6)
    assert np.nanmax(np.abs([line.x, line.y])) > 6
