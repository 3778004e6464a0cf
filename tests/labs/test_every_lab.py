"""What holds for every lab in the course."""

import numpy as np
import pytest

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.publish.lessons import DEEPER, lesson_markdown
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.code.walk import Walk
from fogwalk.runs.link import PAGE_SETTINGS
from fogwalk.runs.run import Run

every_lab = pytest.mark.parametrize("lab_id", CHAPTER_OF)
CHALLENGES = [(lab_id, challenge) for lab_id in CHAPTER_OF for challenge in lab_class(lab_id).challenges]
every_challenge = pytest.mark.parametrize(("lab_id", "challenge"), CHALLENGES, ids=[c.id for _, c in CHALLENGES])


def new_run(lab_id, **values):
    return Run(lab_class(lab_id), values)


def is_plain(state):
    if type(state) is tuple:
        return all(map(is_plain, state))
    if isinstance(state, np.ndarray):
        return state.dtype.kind in "biuf"
    return state is None or isinstance(state, bool | int | float | str | np.number | np.bool_)


@every_lab
def test_ten_presses_all_count_and_lower_the_loss(lab_id):
    run = new_run(lab_id)
    start = run.loss
    run.step(10)
    assert run.epoch == 10
    assert run.loss < start
    assert is_plain(tuple(run.state))


@every_lab
def test_reset_and_rewind_repeat_a_run_exactly(lab_id):
    run = new_run(lab_id)
    run.step(3)
    metrics = run.metrics
    run.rewind(1)
    run.step(2)
    assert run.metrics == metrics
    run.reset()
    run.step(3)
    assert run.metrics == metrics


@every_lab
def test_slow_motion_trains_the_same_model(lab_id):
    fast, slow = new_run(lab_id), new_run(lab_id)
    fast.step(2)
    slow.substep()
    slow.step(1 - slow.epoch)
    while slow.epoch < 2:
        slow.substep()
    assert slow.loss == pytest.approx(fast.loss, rel=1e-9)


@every_lab
def test_next_line_has_lines_to_stop_at_even_in_an_epoch_that_was_trained_before(lab_id):
    run = new_run(lab_id)
    run.lab.measure(run.lab.advance(run.state))
    assert Walk().next_line(run)


@every_lab
def test_it_opens_simply(lab_id):
    run = new_run(lab_id)
    main = [control for control in run.lab.controls() if control["place"] == "main"]
    assert len([control for control in main if control["kind"] not in ("action", "seed")]) <= 3
    assert 1 <= len(run.scene().stage) <= 3
    assert len(run.scene().readouts) <= 3
    assert all(control["help"] for control in run.lab.controls())
    assert not set(run.lab.settings) & {"lab", *PAGE_SETTINGS}


@every_lab
def test_its_lesson_and_challenges_have_the_course_shape(lab_id):
    text, _, deeper = lesson_markdown(lab_id).partition(DEEPER)
    assert 300 <= len(text.split()) <= 700
    assert "$" in deeper
    challenges = lab_class(lab_id).challenges
    assert 2 <= len({challenge.id for challenge in challenges}) == len(challenges) <= 3
    assert all(challenge.id.startswith(f"{lab_id}-") for challenge in challenges)


@every_challenge
def test_a_challenge_is_passed_by_its_route_and_not_by_doing_nothing(lab_id, challenge):
    attempt = Attempt(new_run(lab_id), challenge)
    attempt.predict(challenge.answer)
    attempt.check()
    assert not attempt.passed
    for move in challenge.route:
        attempt.follow(move)
    assert attempt.passed, attempt.strayed
    assert 0 <= challenge.answer < len(challenge.options)
