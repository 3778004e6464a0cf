import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.browser.session import Session
from fogwalk.labs import SettingError
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.exports.downloads import download
from fogwalk.runs.run import Run
from fogwalk.runs.saved import parse_saved, restore_run, save_run


def reopened(text):
    return restore_run(parse_saved(text))


@pytest.mark.parametrize("lab_id", CHAPTER_OF)
def test_a_saved_run_continues_exactly(lab_id):
    run = Run(lab_class(lab_id))
    run.step(2)
    run.substep()
    copy = reopened(save_run(run))
    assert (copy.history, copy.values) == (run.history, run.values)
    run.step(2)
    copy.step(2)
    assert save_run(copy) == save_run(run)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_run_saved_again_by_a_text_editor_opens(encoding):
    text = json.dumps(json.loads(save_run(Run(lab_class("houses")))), indent=2).replace("\n", "\r\n")
    assert reopened(text.encode(encoding)).state.w == 150


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-20], "JSON cannot be read"),
        (lambda text: "[]", "not a run saved by"),
        (lambda text: text.replace('"version":1', '"version":99'), "newer version"),
        (lambda text: text.replace('"lab":"houses"', '"lab":"castles"'), "no lab called “castles”"),
        (lambda text: text.replace('"stage":0', '"stage":""'), "its stage is not of the right kind"),
        (lambda text: text.replace('"lr":0.1', '"lr":-1'), "Learning rate"),
        (lambda text: re.sub(r'"state":{"w":[\d.]+', '"state":{"w":NaN', text), "damaged"),
    ],
)
def test_a_bad_file_gets_its_cause_named(damage, message):
    with pytest.raises(SettingError, match=message):
        reopened(damage(save_run(Run(lab_class("houses")))))


ANY_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.sampled_from(["settings", "epoch", "state", "history"]), st.sampled_from([None, "w", "stage", "rises"]), ANY_JSON
)
def test_a_changed_file_opens_and_works_or_is_refused(part, field, value):
    saved = json.loads(save_run(Run(lab_class("houses"))))
    if field and isinstance(saved[part], dict):
        saved[part][field] = value
    else:
        saved[part] = value
    try:
        run = restore_run(saved)
    except SettingError:
        return
    run.step()
    assert run.scene().stage


def test_the_history_and_predictions_are_csv():
    run = Run(lab_class("houses"))
    run.step()
    assert download(run, "history").text.splitlines()[2].startswith("1,1612.789")
    assert download(run, "predictions").text.splitlines()[1].startswith("1.0,200.0,174.166")


def sent(session, lab, content=None, **message):
    session.handle(json.dumps({"lab": lab, **message}), content)
    return session.desks[lab].run


def with_tests_opened(lab, seeds):
    """A session, and its run as saved after the test sets of these data seeds were opened."""
    session = Session()
    for seed in seeds:
        sent(session, lab, do="set", key="data_seed", value=seed)
        sent(session, lab, do="step")
        sent(session, lab, do="press", key="open_test")
    return session, save_run(sent(session, lab, do="set", key="data_seed", value=0)).encode()


@pytest.mark.parametrize(("lab", "key"), [("splits", "opened"), ("overfitting", "tested")])
def test_opening_a_saved_run_reseals_no_test_set(lab, key):
    session, _ = with_tests_opened(lab, [0, 1])
    before = session.desks[lab].run
    other, saved = with_tests_opened(lab, [1, 2])
    run = sent(session, lab, saved, do="file", name="run.json")
    assert run is not before
    assert {row[0] for row in run.values[key]} == {0, 1, 2}
    only_here = tuple(row for row in before.values[key] if row[0] == 0)
    assert run.values[key] == other.desks[lab].run.values[key] + only_here


def test_a_saved_run_with_too_many_other_test_sets_is_refused(monkeypatch):
    session, _ = with_tests_opened("overfitting", [0, 1])
    before = session.desks["overfitting"].run
    _, saved = with_tests_opened("overfitting", [2])
    monkeypatch.setattr(before.lab.settings["tested"], "most", 2)
    assert sent(session, "overfitting", saved, do="file", name="run.json") is before
    assert "more test sets" in session.desks["overfitting"].say
