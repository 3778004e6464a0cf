"""The activity's format, and its locks, through the messages that the page sends."""

import base64
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.browser.session import Session
from fogwalk.labs import Press, SettingError
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.pack import sharing
from fogwalk.pack.scorm import manifest
from fogwalk.runs.activity import FORMAT, LONGEST, read_activity
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.obstacles import needs, obstacles
from fogwalk.runs.rules import Rules
from fogwalk.runs.run import Run
from fogwalk.runs.saved import save_run

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


def activity(**fields):
    base = {"format": FORMAT, "version": 1, "id": "a1", "title": "Rates", "labs": {"houses": {}}}
    return json.dumps(base | fields)


def send(session, do, lab="houses", content=None, **arguments):
    return json.loads(session.handle(json.dumps({"do": do, "lab": lab, **arguments}), content)[0])


def session_with(lab="houses", fields=(), **rules):
    session = Session()
    assert "problem" not in send(session, "activity", text=activity(labs={lab: rules}, **dict(fields)), unseen=True)
    send(session, "open", link="")
    return session


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (activity()[:-3], "cut off"),
        ("[" * 100_000, "cut off"),
        (" " * (LONGEST + 1), "longer than 200,000"),
        ("[]", "not an activity"),
        (activity(version=2), "newer version"),
        (activity(id="A b"), "“A b”"),
        (activity(title=" "), "needs a title"),
        (activity(title="x" * 121), "at most 120"),
        (activity(title="a\x00"), "U+0000"),
        (activity(instructions="\ud800"), "U+D800"),
        (activity(code="no"), "true or false"),
        (activity(sources={}), "“sources” is not part"),
        (activity(labs={}), "at least one lab"),
        (activity(labs={"huts": {}}), "no lab called “huts”"),
        (activity(labs={"houses": {"lock": []}}), "“lock” is not"),
        (activity(labs={"houses": {"locked": ["rate"]}}), "“rate” is not a control"),
        (activity(labs={"houses": {"settings": {"lr": -1}}}), "Learning rate (lr) must be"),
        (activity(labs={"text": {"settings": {"pasted": "mine"}}}), "the learner's own"),
        (activity(challenges=["maze-first-walk"]), "not a challenge of its labs"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_activity_is_refused_with_its_cause(text, cause):
    with pytest.raises(SettingError) as refused:
        read_activity(text)
    assert cause in str(refused.value)


def test_reading_tidies_what_an_editor_or_a_person_leaves():
    labs = {"maze": {"locked": ["lr"], "hidden": ["lr"]}, "houses": {"settings": {"w": 150, "lr": "0.5"}}}
    read = read_activity("\ufeff" + activity(labs=labs, instructions="a\r\nb\n", challenges=["houses-break"] * 2))
    assert list(read.labs.items()) == [("houses", Rules({"lr": 0.5})), ("maze", Rules(hidden={"lr"}))]
    assert (read.instructions, read.challenges) == ("a\nb", ("houses-break",))


@SEEDED
@given(st.data())
def test_any_json_anywhere_is_read_or_refused_and_what_is_read_survives_a_link(data):
    lab = data.draw(st.sampled_from(["houses", "perceptron", "maze", "network"]))
    rules = {"settings": {}, "locked": [], "hidden": []}
    fields = json.loads(activity(instructions="", code=True, challenges=[])) | {"labs": {lab: rules}}
    places = [(fields, fields), (rules, rules), (rules["settings"], lab_class(lab).settings)]
    within, keys = data.draw(st.sampled_from(places))
    within[data.draw(st.sampled_from(sorted(keys)))] = data.draw(JSON)
    try:
        read = read_activity(json.dumps(fields))
    except SettingError:
        return
    carried = sharing.fragment(read.to_json()).removeprefix("#activity=")
    assert read_activity(base64.urlsafe_b64decode(carried + "==").decode()) == read


@SEEDED
@given(st.text(st.characters() | st.sampled_from("<>&\"'"), max_size=20))
def test_any_title_that_is_accepted_stays_text_in_the_manifest_and_the_snippet(title):
    try:
        title = read_activity(activity(title=title)).title
    except SettingError:
        return
    assert ElementTree.fromstring(manifest([], title)).findtext(".//{*}title") == title
    assert ElementTree.fromstring(sharing.snippet("https://example.org/?a&b", title)).get("title") == title


def test_a_lock_holds_against_its_control_a_gesture_an_action_a_link_and_a_rewind():
    session = session_with(settings={"w": 120}, locked=["w", "restore_sales"], hidden=["sales"])
    run = session.desks["houses"].run
    before = dict(run.values)
    panel = run.scene().stage[0]
    handle = next(mark.kind for mark in panel.marks if type(mark).__name__ == "Handles")
    for do, arguments in [
        ("set", {"key": "w", "value": 10}),
        ("touch", {"panel": panel.id, "gesture": "drag", "x": 1.5, "y": 100, "handle": handle}),
        ("touch", {"panel": panel.id, "gesture": "tap", "x": 1.5, "y": 100}),
        ("press", {"key": "add_outlier"}),
        ("press", {"key": "restore_sales"}),
        ("take_back", {"changed": {"w": 10}}),
        ("challenge", {"id": "houses-outlier"}),
    ]:
        assert send(session, do, **arguments)["say"].startswith("This activity locks"), (do, arguments)
        assert run.values == before
    reply = send(session, "open", link="#lab=houses&w=10&lr=0.2")
    assert "This activity locks" in reply["notice"]
    assert reply["link"] == "#lab=houses&lr=0.2"
    assert [control["key"] for control in reply["controls"] if control.get("locked")] == ["w"]
    send(session, "step")
    send(session, "rewind", epoch=0)
    assert (run.epoch, run.values["w"]) == (0, 120)


def test_a_locked_setting_neither_follows_another_nor_is_changed_by_a_way_back():
    free, locked = Run(lab_class("houses"), {"lr": 0.5}), session_with(settings={"lr": 0.5}, locked=["lr"])
    free.step(6)
    assert "lr" in free.verdict.way_back[1].values
    run = locked.desks["houses"].run
    run.step(6)
    assert send(locked, "look")["frame"]["verdict"]["wayBack"] == "Start again"
    send(locked, "way_back")
    assert (run.epoch, run.values["lr"]) == (0, 0.5)
    free.turn("loss", "mae")
    send(locked, "set", key="loss", value="mae")
    assert free.values["lr"] != 0.5
    assert (run.values["loss"], run.values["lr"]) == ("mae", 0.5)


def test_a_saved_run_opens_only_within_the_rules_and_stays_under_them():
    session = session_with(fields={"code": False}, settings={"lr": 0.02}, locked=["lr"])

    def opened(lab, **values):
        saved = json.loads(save_run(Run(lab_class(lab), values))) | {"code": {"linear": "pass"}}
        return send(session, "file", content=json.dumps(saved).encode(), name="run.json")

    assert "saved with other settings" in opened("houses", lr=0.3)["say"]
    assert "not part of this activity" in opened("maze")["say"]
    reply = opened("houses", lr=0.02, w=10)
    assert (reply["opened"], reply["code"]) == (True, None)
    assert "locks" in send(session, "set", key="lr", value=0.3)["say"]


@pytest.mark.parametrize(("key", "taken"), [("data", False), ("table", False), ("lr", True)])
def test_a_table_is_refused_only_where_the_data_is_locked(key, taken):
    session = session_with("network", locked=[key])
    rows = "size,price\n" + "".join(f"{size},{size * size % 37}.5\n" for size in range(60))
    reply = send(session, "file", "network", content=rows.encode(), name="sales.csv")
    while reply.get("working"):
        reply = send(session, "work", "network")
    assert ("locks" not in reply["say"]) == taken == (session.desks["network"].run.values["data"] == "own")


def test_links_are_relative_to_the_teachers_start_and_stay_in_the_activity():
    session, usual = session_with("maze", settings={"lr": 0.25}), lab_class("maze").settings["lr"].default
    link = send(session, "set", "maze", key="lr", value=usual)["link"]
    assert link.startswith("#lab=maze&lr=")
    for followed, rate in (("#lab=houses&lr=0.9", 0.25), (link, usual), ("", 0.25)):
        assert send(session, "open", link=followed)["lab"] == "maze"
        assert session.desks["maze"].run.values["lr"] == rate


def test_the_builder_will_not_share_a_counted_challenge_that_the_locks_block():
    def review(**rules):
        text = activity(labs={"houses": rules}, challenges=["houses-break"])
        return send(Session(), "review", text=text, address="https://example.org/#page=teachers")["review"]

    assert "Learners need to use: Learning rate." in review(hidden=["lr"])["problem"]
    assert "It must start from" in review(settings={"w": 10}, locked=["w"])["problem"]
    fine = review(locked=["add_outlier"])
    assert list(fine["blocked"]) == ["houses-outlier"]
    assert fine["link"].startswith("https://example.org/#activity=")


@pytest.mark.parametrize("address", ["", "javascript:alert(1)", "file:///course.html", 'https://a" onload="b'])
def test_only_a_web_address_makes_a_link(address):
    with pytest.raises(ValueError, match="address"):
        sharing.public_address(address)


@pytest.mark.parametrize("lab", CHAPTER_OF)
def test_every_lab_can_be_previewed_and_has_no_two_controls_with_one_key(lab):
    assert not lab_class(lab).settings.keys() & lab_class(lab).actions.keys()
    preview = send(Session(), "preview", of=lab, rules={"settings": {}}, move={"do": "step"})["preview"]
    assert (preview["settings"], preview["say"]) == ({}, "")


@pytest.mark.full
@pytest.mark.parametrize("lab", CHAPTER_OF)
def test_a_challenge_that_is_not_blocked_passes_with_everything_else_locked(lab):
    kind = lab_class(lab)
    for index, challenge in enumerate(kind.challenges):
        start, used = needs(lab, index)
        rules = Rules(start, frozenset({*kind.settings, *kind.actions}) - set(used))
        assert challenge.id not in obstacles(lab, rules)
        assert not any(isinstance(move, Press) and rules.fixes(move.action) for move in challenge.route)
        run = Run(kind, start)
        run.rules = rules
        attempt = Attempt(run, challenge)
        attempt.predict(0)
        for move in challenge.route:
            if not attempt.passed:
                attempt.follow(move)
        assert attempt.passed, challenge.id
