import numpy as np
import pytest

from fogwalk.labs import Touch
from fogwalk.labs.course import lab_class
from fogwalk.labs.landscape.ground import ground_of
from fogwalk.labs.landscape.hill import Hill
from fogwalk.models.surfaces import SURFACES
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.run import Run

LAB = lab_class("landscape")


def finish(**values):
    run = Run(LAB, values)
    while run.status == "ready" and run.epoch < 400:
        run.step()
    return run


def labelled(run, label):
    return [mark for mark in run.scene().stage[0].marks if getattr(mark, "label", "") == label]


def test_both_balls_follow_the_ravines_closed_forms():
    run = Run(LAB)
    run.step(10)
    for axis, (curve, start, bottom) in enumerate([(1, -2.6, 2), (20, 1.8, 0)]):
        keep = 1 - 0.09 * curve
        with_momentum = np.linalg.matrix_power([[keep, 0.5], [keep - 1, 0.5]], 10)[0, 0]
        assert run.state.now[:, axis, 0] - bottom == pytest.approx(
            np.array([keep**10, with_momentum]) * (start - bottom)
        )


@pytest.mark.parametrize(
    ("rival", "racer", "limit"), [("momentum", 0, 0.1), ("momentum", 1, 0.15), ("nesterov", 1, 0.075)]
)
def test_each_rate_limit_in_the_lesson_is_where_the_ball_flies_out(rival, racer, limit):
    for share in (0.98, 1.02):
        run = Run(LAB, {"rival": rival, "lr": limit * share})
        run.step(120)
        assert run.lab.lost(run.state)[racer] == (share > 1)


@pytest.mark.parametrize("rival", ["momentum", "nesterov", "rmsprop", "adam"])
def test_the_path_ahead_is_the_path_then_taken_after_a_change_in_mid_run(rival):
    run = Run(LAB, {"surface": "banana", "rival": rival})
    run.step(3)
    run.set(lr=0.03, beta=0.8)
    promised = labelled(run, "path ahead")
    run.step(50)
    for racer, line in enumerate(promised):
        assert np.array_equal([line.x, line.y], run.state.trail[3:, racer, :, 0].T)


def test_fog_and_challenges_hide_the_path_ahead():
    assert not labelled(Run(LAB, {"fog": True}), "path ahead")
    for challenge in LAB.challenges:
        assert not Attempt(Run(LAB), challenge).run.lab.ahead


@pytest.mark.parametrize(
    ("values", "status", "words"),
    [
        ({"lr": 0.11}, "diverged", "plain descent flew off"),
        ({"lr": 2, "surface": "banana", "hundred": True}, "diverged", "flew off"),
        ({"lr": 0.1}, "stuck", "hops over"),
        ({"surface": "saddle", "y": 0}, "stuck", "level ground"),
    ],
)
def test_each_failure_is_named_and_its_way_back_works(values, status, words):
    run = finish(**values)
    assert run.status == status
    assert words in run.verdict.message
    run.apply(run.verdict.way_back[1])
    run.step(400)
    assert run.status == "converged"


def test_a_shallow_valley_is_called_a_local_minimum():
    assert "local minimum" in finish(surface="valleys", x=-2, y=2).verdict.message
    assert finish(surface="valleys", x=2.5, y=-2.5).status == "converged"


@pytest.mark.parametrize("key", ["surface", "rival"])
def test_every_choice_learns_at_its_suggested_settings(key):
    for option in LAB.settings[key].options:
        run = Run(LAB)
        run.turn(key, option)
        start = run.metrics
        run.step(10)
        assert all(run.metrics[name] < start[name] for name in start)


def test_momentum_leaves_the_saddle_first_and_too_much_of_it_loses_in_the_bowl():
    plain, momentum = finish(surface="saddle", y=0.02).state.settled
    assert momentum < plain
    plain, momentum = finish(surface="bowl", x=-2.4, beta=0.9).state.settled
    assert 0 < plain < momentum <= 140  # the lesson trains for 140 steps


@pytest.mark.parametrize("surface", SURFACES.values(), ids=SURFACES)
def test_the_marked_bottoms_are_all_the_minima_of_a_fine_grid(surface):
    ground, (x, y) = ground_of(surface), np.meshgrid(*[np.linspace(-3, 3, 241)] * 2)
    heights = surface.height(x, y)
    lowest = heights[1:-1, 1:-1] == np.lib.stride_tricks.sliding_window_view(heights, (3, 3)).min(axis=(2, 3))
    found = ground.valley_of(np.array([x[1:-1, 1:-1][lowest], y[1:-1, 1:-1][lowest]]))
    assert set(found) == set(range(len(ground.depths)))
    assert ground.depths[0] == pytest.approx(heights.min(), abs=0.01)
    assert heights.min() >= 0


def test_a_wall_hides_the_ravines_floor_from_the_side_but_not_from_its_end():
    for turn, seen in ((0, False), (90, True)):
        hill = Hill(ground_of(SURFACES["ravine"]), turn, 20)
        assert hill.is_seen(hill.lift(np.array([2.0]), np.array([0.0])))[0] == seen


def test_a_tap_drops_the_balls_and_turning_the_hill_leaves_them_alone():
    run = Run(LAB)
    run.step(2)
    run.apply(run.lab.touch(run.state, Touch("hill", "drag", 1, 0, "turn")))
    assert (run.epoch, run.lab.turn) == (2, 60)
    run.apply(run.lab.touch(run.state, Touch("map", "tap", 1, -2)))
    assert (run.epoch, run.loss) == (0, 40.5)


def deepest_is_missed(seed):
    run = finish(surface="valleys", hundred=True, start_seed=seed)
    counts = np.bincount(run.lab.ground.valley_of(run.state.now[0]))
    return 0 < counts[0] < 25 < counts.max()


def momentum_wins(**start):
    plain, momentum = finish(**start).state.settled
    return 0 < momentum < plain


def test_the_effects_show_at_the_defaults():
    assert momentum_wins()
    assert deepest_is_missed(0)


@pytest.mark.full
def test_the_effects_show_from_other_starts():
    starts = np.random.default_rng(1).uniform(-3, 3, (20, 2))
    assert sum(momentum_wins(x=x, y=y) for x, y in starts) >= 18
    assert all(deepest_is_missed(seed) for seed in range(1, 21))
