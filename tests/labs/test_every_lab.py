"""What holds for every lab in the course."""

import json
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fogwalk.browser.session import Session
from fogwalk.labs import Choice, Count, Number, Rows, Text, Toggle
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.publish.lessons import DEEPER, lesson_markdown
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.link import PAGE_SETTINGS, read_link, write_link
from fogwalk.runs.run import Run
from fogwalk.scene import Form, Panel
from fogwalk.scene.palette import COLORS, RAMPS, SHAPES

every_lab = pytest.mark.parametrize("lab_id", CHAPTER_OF)
CHALLENGES = [(lab_id, challenge) for lab_id in CHAPTER_OF for challenge in lab_class(lab_id).challenges]
every_challenge = pytest.mark.parametrize(("lab_id", "challenge"), CHALLENGES, ids=[c.id for _, c in CHALLENGES])
PAGE = {key: setting.default for key, setting in PAGE_SETTINGS.items()}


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


def values_of(setting):
    match setting:
        case Count():
            return st.sampled_from([setting.low, setting.high]) | st.integers(setting.low, setting.high)
        case Number():
            return st.sampled_from([setting.low, setting.high]) | st.floats(setting.low, setting.high)
        case Choice():
            return st.sampled_from(list(setting.options))
        case Toggle():
            return st.booleans()
        case Text():
            return st.text(max_size=min(setting.longest, 30))
        case Rows():
            return st.lists(
                st.tuples(*(st.floats(*limits) for limits in setting.ranges)), max_size=min(setting.most, 3)
            )
    return st.just(setting.default)


def draw_message(data, run):
    lab = run.lab
    kind = data.draw(
        st.sampled_from(["set", "set", "set", "step", "step", "substep", "press", "touch", "touch", "other"])
    )
    if kind == "set":
        key = data.draw(st.sampled_from([key for key, setting in lab.settings.items() if setting.linked]))
        return {"do": "set", "key": key, "value": data.draw(values_of(lab.settings[key]))}
    if kind == "press" and (keys := [key for key, action in lab.actions.items() if action.when(lab)]):
        return {"do": "press", "key": data.draw(st.sampled_from(keys))}
    if kind == "touch":
        scene = run.scene()
        block = data.draw(st.sampled_from([*scene.stage, *scene.below, *run.details()]))
        if isinstance(block, Form) and block.controls:
            control = data.draw(st.sampled_from(list(block.controls)))
            value = data.draw(st.sampled_from([control.get("value"), "", "abc", "1e999", control.get("high")]))
            return {"do": "enter", "key": control["key"], "value": value}
        if isinstance(block, Panel) and (touch := draw_touch(data, block)):
            return touch
    if kind == "other":
        others = [{"do": "way_back"}, {"do": "reset"}, {"do": "pin"}, {"do": "rewind", "epoch": 1}]
        return data.draw(st.sampled_from(others))
    return {"do": "substep" if kind == "substep" else "step"}


def draw_touch(data, panel):
    gestures = [{"gesture": gesture} for gesture in {"hover": ["hover", "tap"], "": []}.get(panel.touch, [panel.touch])]
    for mark in panel.marks:
        if hasattr(mark, "kind") and (count := np.broadcast(mark.x, mark.y).size):
            handle = {"handle": mark.kind, "item": count - 1}
            gestures += [{"gesture": gesture, **handle} for gesture in ["drag", "remove"][: 1 + mark.removable]]
    if not gestures:
        return None
    x, y = (data.draw(st.floats(*sorted((axis.low, axis.high)))) for axis in (panel.x, panel.y))
    return {"do": "touch", "panel": panel.id, "x": x, "y": y, "first": data.draw(st.booleans())} | data.draw(
        st.sampled_from(gestures)
    )


def check_reply(text):
    assert not re.search(r"Something went wrong", text)
    assert not re.search(r"\b(nan|NaN|inf)\b", text), re.search(r".{60}\b(nan|NaN|inf)\b", text)
    for field, names in (("color", COLORS), ("ramp", RAMPS), ("shape", SHAPES)):
        assert set(re.findall(rf'"{field}":"([^"]*)"', text)) <= set(names)


def wander(lab_id, data, moves):
    session = Session()
    session.handle(json.dumps({"do": "open", "link": f"#lab={lab_id}"}))
    session.handle(json.dumps({"do": "closer", "lab": lab_id, "open": True}))
    run = session.desks[lab_id].run
    for _ in range(moves):
        check_reply(session.handle(json.dumps(draw_message(data, run) | {"lab": lab_id}))[0])
    link = read_link(write_link(run.lab, PAGE))
    assert not link.problems
    assert link.values == {key: run.values[key] for key in link.values}


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


@every_lab
@seeded(12)
@given(data=st.data())
def test_random_use_gives_no_error_and_no_nan(lab_id, data):
    wander(lab_id, data, 8)


@pytest.mark.full
@every_lab
@seeded(80)
@given(data=st.data())
def test_long_random_use_gives_no_error_and_no_nan(lab_id, data):
    wander(lab_id, data, 16)
