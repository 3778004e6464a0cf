import numpy as np
import pytest

from fogwalk.labs import SettingError, Touch
from fogwalk.labs.maze import LAB
from fogwalk.labs.maze.grid import X, Y
from fogwalk.models import qlearning
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.link import PAGE_SETTINGS, read_link, write_link
from fogwalk.runs.run import Run
from tests.labs.pressing import press

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def value_iteration(lab):
    """The true value of each move, from the settings alone, by (column, row)."""
    goal = lab.goal_x, lab.goal_y
    floor = {(x, y) for x in range(1, 10) for y in range(1, 7)} - set(lab.walls)
    q = {square: [0.0] * 4 for square in floor - {goal}}
    for _ in floor:
        for x, y in q:
            ends = [(x + dx, y + dy) if (x + dx, y + dy) in floor else (x, y) for dx, dy in STEPS]
            q[x, y] = [1.0 if end == goal else lab.discount * max(q[end]) for end in ends]
    return q


def touch(run, x, y, handle=""):
    run.apply(run.lab.touch(run.state, Touch("maze", "drag" if handle else "tap", x, y, handle)))


def converges(run, epochs):
    for _ in range(epochs):
        run.step()
        if run.status == "converged":
            return True
    return False


def agrees_with_value_iteration(seed, **values):
    run = Run(LAB, {"order_seed": seed, "explore": 1, **values})
    run.step(40 if run.lab.lr == 1 else 200)
    learned = {(X[square], Y[square]): row for square, row in enumerate(run.state.q)}
    return all(np.allclose(learned[square], true, atol=1e-6) for square, true in value_iteration(run.lab).items())


def learns_the_shortest_way_in_twenty_walks(seed):
    run = Run(LAB, {"order_seed": seed})
    first = run.loss
    return converges(run, 20) and run.loss == 15 and first > 900


def passes(index, seed):
    challenge = LAB.challenges[index]
    attempt = Attempt(Run(LAB), challenge)
    attempt.predict(challenge.answer)
    for move in ({"order_seed": seed}, *challenge.route):
        attempt.follow(move)
    return attempt.run if attempt.passed else None


def the_first_walk_teaches_one_move(seed):
    run = passes(0, seed)
    return run is not None and np.count_nonzero(run.state.q) == 1


def only_exploring_finds_the_short_cut(seed):
    run = passes(1, seed)
    if run is None or converges(run, 50) or run.status != "stuck":
        return False
    run.apply(run.verdict.way_back[1])
    return converges(run, 100) and run.loss == 9


def it_goes_to_the_old_goal_first_and_then_relearns(seed):
    run = passes(2, seed)
    return run is not None and (6, 2) in [(X[at], Y[at]) for at in run.state.path[:30]] and converges(run, 40)


every_claim = pytest.mark.parametrize(
    "claim",
    [
        agrees_with_value_iteration,
        learns_the_shortest_way_in_twenty_walks,
        the_first_walk_teaches_one_move,
        only_exploring_finds_the_short_cut,
        it_goes_to_the_old_goal_first_and_then_relearns,
    ],
)


@every_claim
def test_a_claim_holds_at_the_defaults(claim):
    assert claim(0)


@pytest.mark.full
@every_claim
def test_a_claim_holds_on_other_seeds(claim):
    assert sum(claim(seed) for seed in range(100, 120)) >= 18


def test_it_agrees_with_value_iteration_in_an_open_room_at_a_smaller_rate():
    assert agrees_with_value_iteration(0, walls="4,3;4,4;5,4", lr=0.5, discount=0.7)


def test_each_of_ten_presses_adds_an_arrow_and_lowers_the_loss():
    run = Run(LAB)
    for _ in range(10):
        loss, arrows = run.loss, run.state.q.any(axis=1).sum()
        run.step()
        assert run.loss < loss
        assert run.state.q.any(axis=1).sum() > arrows


@pytest.mark.parametrize("length", [1, 2, 5, 8])
def test_the_loss_of_guessing_along_a_corridor_has_a_closed_form(length):
    walls = [(x, 2) for x in range(1, 10)]
    run = Run(LAB, {"walls": walls, "start_y": 1, "goal_x": 1 + length, "goal_y": 1})
    assert run.loss == pytest.approx(2 * length * (length + 1))


def test_the_loss_is_the_mean_of_real_walks_by_the_model_shown():
    run = Run(LAB)
    run.step(11)
    grid, rng = run.lab.grid, np.random.default_rng(0)
    walks = [
        qlearning.train_walk(run.state.q, grid.leads_to, grid.start, grid.goal, 0, 0.9, 0, rng) for _ in range(1500)
    ]
    assert np.mean([len(path) - 1 for _, path in walks]) == pytest.approx(run.loss, rel=0.08)


def test_arrows_that_point_at_a_new_wall_score_the_most_steps():
    run = Run(LAB)
    run.step(20)
    press(run, "short_cut")
    touch(run, 5, 6)
    assert run.loss == qlearning.MOST_STEPS
    assert converges(run, 60)


def test_a_walled_off_goal_is_explained_and_nothing_is_lost():
    run = Run(LAB)
    run.step(5)
    q = run.state.q
    touch(run, 9, 6)
    touch(run, 6, 3)
    run.step()
    assert (run.status, run.epoch, run.loss) == ("stuck", 5, None)
    assert "walled off" in run.verdict.message
    walls = set(run.lab.walls)
    run.apply(run.verdict.way_back[1])
    assert len(walls - set(run.lab.walls)) == 1
    assert not run.blocked
    assert np.array_equal(run.state.q, q)


def test_the_start_and_goal_stay_apart_and_clear_of_walls():
    run = Run(LAB)
    touch(run, 6, 2, "start")
    with pytest.raises(SettingError, match="cannot go on"):
        touch(run, 6, 2)
    assert run.values == LAB.defaults()
    touch(run, 2, 2, "goal")
    assert run.lab.grid.shortest == 1
    touch(run, 6, 2, "goal")
    assert run.values == LAB.defaults()
    assert Run(LAB, {"goal_x": 1}).blocked


def test_the_link_holds_the_maze():
    run = Run(LAB)
    touch(run, 5.2, 3.9)
    touch(run, 9.4, 6.5)
    touch(run, 4, 1, "start")
    touch(run, 7, 1, "goal")
    page = {key: setting.default for key, setting in PAGE_SETTINGS.items()}
    opened = Run(LAB, read_link(write_link(run.lab, page)).values)
    assert opened.values == run.values != LAB.defaults()
    assert opened.loss == run.loss
    press(opened, "restore")
    assert opened.values == LAB.defaults()
