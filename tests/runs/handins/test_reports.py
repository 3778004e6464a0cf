import csv
import io
import json
import random

import pytest

from fogwalk.browser.session import Session
from fogwalk.browser.workshop import WorkshopSession
from fogwalk.runs.code.exercises import EXERCISES
from fogwalk.runs.handins.reader import MOST_BYTES
from tests.runs.code.answers import ANSWERS, written
from tests.runs.handins.making import CHALLENGES, hand_in, passing_run

SESSION = Session()


def ask(session, content=None, lab="houses", **message):
    return json.loads(session.handle(json.dumps({"lab": lab, "unseen": True} | message), content)[0])


def check(file, session=SESSION):
    return ask(session, file if isinstance(file, bytes) else json.dumps(file).encode(), do="check")["report"]


def test_the_evidence_is_of_the_moment_of_the_pass():
    session = Session()
    ask(session, do="challenge", id="houses-break")
    assert ask(session, do="predict", option=1)["predicted"] == ["houses-break", 1]
    ask(session, do="set", key="lr", value=0.5)
    assert [ask(session, do="step").get("passed") for _ in range(5)][-1] == "houses-break"
    ask(session, do="reset")
    assert ask(session, do="evidence", id="houses-break")["evidence"] == passing_run("houses-break")


def test_a_report_has_every_kind_of_result():
    file = hand_in(
        passed=["houses-break", "houses-outlier"], untried=["houses-one-step", "maze-first-walk", "splits-stop"]
    )
    _, outlier, one_step, walk, _ = file["challenges"]
    outlier["run"]["state"]["w"] += 5
    one_step["prediction"], walk["passed"] = 1, True
    report = check(file)
    assert [(each["result"], each["right"]) for each in report["challenges"]] == [
        ("confirmed", True),
        ("altered", True),
        ("not confirmed", False),
        ("not confirmed", None),
        ("not tried", None),
    ]
    assert (report["score"], report["right"]) == (1, 2)
    assert report["flags"] == ["1 run altered.", "Claims a score of 2, but earns 1."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(encoding):
    file = hand_in("Learner é")
    assert check(json.dumps(file, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)) == check(file)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7\xff", "not a hand-in"),
        (lambda: b"[" * 200_000, "not a hand-in"),
        (lambda: b" " * (MOST_BYTES + 1), "larger than 10 MB"),
        (lambda: json.dumps(hand_in()).encode()[:-40], "cut off"),
        (lambda: hand_in(format="how-machines-learn run"), "not a hand-in"),
        (lambda: hand_in(version=2), "newer version"),
        (lambda: hand_in(" \n"), "no name"),
        (lambda: hand_in("x" * 101), "longer than 100"),
        (lambda: hand_in(score="3"), "“score” should be a whole number"),
        (lambda: hand_in(challenges=[{"id": "houses-break"}] * 201), "more than 200"),
        (lambda: hand_in(untried=["houses-new"]), "“houses-new”"),
        (lambda: hand_in(challenges=[{"id": "houses-break", "prediction": 3}]), "none of the options"),
        (lambda: hand_in(exercises=[{"id": "new", "source": ""}]), "exercise “new”"),
    ],
)
def test_a_broken_file_gets_its_cause(make, cause):
    assert cause in check(make())["problem"]


def test_a_challenge_counts_once_however_often_it_is_listed():
    assert check(hand_in(passed=["houses-break"] * 3))["score"] == 1


def test_checking_runs_no_code_and_leaves_the_labs_alone(capsys):
    session = Session()
    ask(session, do="step")
    run = session.desks["houses"].run
    state, source = run.state, "raise SystemExit(print('ran'))"
    exercises = [{"id": next(iter(EXERCISES)), "source": source}]
    file = hand_in(exercises=exercises, edits=[{"lab": "houses", "model": "linear", "source": source}])
    assert [each["source"] for each in check(file, session)["code"]] == [source, source]
    assert (session.desks["houses"].run, run.state, capsys.readouterr().out) == (run, state, "")


def test_only_a_workshop_marks_an_answer():
    exercise = next(iter(EXERCISES.values()))
    for kind in ("right", "wrong"):
        message = {"do": "mark", "exercise": exercise.id, "source": written(exercise, ANSWERS[exercise.id][kind][0])}
        assert ask(WorkshopSession(), **message)["code"]["mark"]["passed"] == (kind == "right")
    assert "code" not in ask(Session(), **message)


def test_the_table_points_out_duplicates_and_keeps_formulas_as_text():
    files = [hand_in("=1+1"), hand_in("=1+1"), hand_in("Learner 2"), hand_in("learner  2", untried=()), b"{"]
    reports = [check(file) | {"file": f"@{index}.json"} for index, file in enumerate(files)]
    table = ask(SESSION, do="tabulate", reports=reports)
    assert table["notes"][:4] == [
        *[["Duplicate: this hand-in is here 2 times."]] * 2,
        ["Duplicate name: 2 different hand-ins have it."],
        [
            "Duplicate name: 2 different hand-ins have it.",
            "It lists other challenges than most hand-ins for this activity.",
        ],
    ]
    first, *_, broken = csv.DictReader(io.StringIO(table["csv"].removeprefix("\ufeff")))
    assert [first[key] for key in ("name", "file", "score", "out of")] == ["'=1+1", "'@0.json", "1", "2"]
    assert list(first.values())[-4:] == ["confirmed", "right", "not tried", ""]
    assert "not a hand-in" in broken["notes"]


ODD = [
    None,
    True,
    -1,
    0,
    10**11,
    10**400,
    1e308,
    float("nan"),
    "",
    "\ud800",
    "<b>",
    [],
    {},
    [[]],
    [10**9, 0],
    {"float": "inf"},
]
ODD += [{"type": "float64", "shape": [10**9, 0], "values": []}, {"shape": [-1], "float32": "AAAAAA=="}]


def damage(value, rng):
    """Replace or remove one thing, at any depth."""
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and rng.random() < 0.8:
        damage(value[key], rng)
    elif rng.random() < 0.2:
        del value[key]
    else:
        value[key] = json.loads(json.dumps(rng.choice(ODD)))


@pytest.mark.parametrize("rounds", [6, pytest.param(150, marks=pytest.mark.full)])
def test_any_damage_ends_in_a_report(rounds):
    rng = random.Random(rounds)
    for id in CHALLENGES:
        for _ in range(rounds):
            file = hand_in(passed=[id])
            damage(file if rng.random() < 0.3 else file["challenges"][0]["run"], rng)
            content = bytearray(json.dumps(file).encode())
            if rng.random() < 0.1:
                content[rng.randrange(len(content))] = rng.randrange(256)
            report = check(bytes(content))
            assert report.get("problem") or report["score"] in (0, 1)
            ask(SESSION, do="tabulate", reports=[report | {"file": "a.json"}])["csv"].encode()
