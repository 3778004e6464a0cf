"""A link or a saved run with anything changed either works, and goes on working, or is refused with a reason."""

import json
from random import Random
from urllib.parse import quote

import pytest

from fogwalk.browser.session import Session
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.playground import KEYS
from fogwalk.runs.saved import save_run
from tests.labs.wanderer import ODD_TEXT, TABLES, Wanderer, send

every_lab = pytest.mark.parametrize("lab_id", CHAPTER_OF)
doses = pytest.mark.parametrize("dose", [6, pytest.param(120, marks=pytest.mark.full)])
ODD_JSON = [None, True, -1, 0, 1, 7, 0.5, 10**9, 10**400, 1e308, -1e90, "", "x", [], [[]], [1, 2], {}, {"float": "nan"}]
ODD_SPELLING = [*ODD_TEXT, "1" * 5000, "1,2,3;4", ";", ",,", "1_0", "%", "%ff", "8,8,8,8,8,8,8,8,8", "²", "[" * 3000]


def goes_on_working(session, lab_id):
    send(session, do="closer", lab=lab_id, open=True)
    for do in ("substep", "step", "pin", "way_back"):
        send(session, do=do, lab=lab_id)
    for kind in ("run", "history"):
        send(session, do="download", lab=lab_id, kind=kind)
    send(session, do="rewind", lab=lab_id, epoch=0)
    send(session, do="reset", lab=lab_id)


def spelled(setting, value):
    return value if isinstance(value, str) else setting.spell(setting.parse(value))


def odd_spelling(random, sound):
    place = random.randint(0, len(sound))
    changed = sound[:place] + random.choice(["", "9", "-", ",", ";", ".", "e9", sound]) + sound[place + 1 :]
    return quote(random.choice([changed, changed, random.choice(ODD_SPELLING)]), safe="%", errors="surrogatepass")


@every_lab
@doses
def test_any_link(lab_id, dose):
    learner = Wanderer(lab_id, "link")
    random, settings = learner.random, list(lab_class(lab_id).settings.values())
    for _ in range(dose):
        pairs = [
            f"{setting.key}={odd_spelling(random, spelled(setting, learner.value_of(setting)))}"
            for setting in random.sample(settings, 3)
        ]
        session = Session()
        assert send(session, do="open", link="&".join([f"#lab={lab_id}", *pairs]))["frame"], pairs
        send(session, do="step", lab=lab_id)


@doses
def test_any_playground_link(dose):
    random = Random(0)
    for _ in range(dose * 4):
        sound = ["0.03", "4,2", "true", "10", "relu", "spiral", "regression", "L1"]
        pairs = [f"{key}={odd_spelling(random, random.choice(sound))}" for key in random.sample(sorted(KEYS), 5)]
        assert send(Session(), do="open", link="#" + "&".join(pairs))["frame"], pairs


def damage(random, holder):
    """Change one thing at any depth, and say what."""
    key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.8:
        return key, *damage(random, holder[key])
    if random.random() < 0.15:
        del holder[key]
        return key, "removed"
    holder[key] = random.choice(ODD_JSON)
    return key, holder[key]


@every_lab
@doses
def test_any_saved_run(lab_id, dose):
    learner = Wanderer(lab_id, "saved")
    learner.send(do="step")
    sound = [save_run(learner.run)]
    if lab_id == "network":
        learner.send(do="file", name="", content=TABLES[1])
        sound.append(save_run(learner.run))
    for _ in range(dose):
        saved, session = json.loads(learner.random.choice(sound)), Session()
        parts = {part: saved[part] for part in ("state", learner.random.choice(["settings", "history", "epoch"]))}
        changed = damage(learner.random, parts)
        try:
            reply = send(session, do="file", lab=lab_id, name="run.json", content=json.dumps(saved | parts))
            if reply.get("opened"):
                goes_on_working(session, lab_id)
            else:
                assert "saved run" in session.desks[lab_id].say
        except AssertionError as error:
            error.add_note(f"after {changed!a:.200}")
            raise
