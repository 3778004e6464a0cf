import json

import numpy as np
import pytest

from fogwalk.labs import Moment, Press, Train
from fogwalk.runs.handins.audits import AUDITS, COUNTERS
from fogwalk.runs.handins.confirm import confirm
from fogwalk.runs.handins.evidence import Evidence, read_evidence, write_evidence
from tests.runs.handins.making import CHALLENGES, follow, hand_in, passing_run, run_of

every_challenge = pytest.mark.parametrize("id", CHALLENGES)
NEED_NO_TRAINING = {"backprop-sure-and-wrong", "batches-curves", "digits-race"}
MODEL_FIELDS = ("w", "path", "trail", "parameters", "presses", "paths", "centres", "q", "before_choices")


def result(id, run):
    return confirm(*CHALLENGES[id], run).result


def rewritten(id, change):
    """A careful forgery: the state is changed, and its last scores are made to match."""
    lab, state, history = read_evidence(*CHALLENGES[id], passing_run(id))
    state = lab.rescored(change(lab, state))
    history = [*history[:-1], Moment(history[-1].epoch, {key: float(it) for key, it in lab.measure(state).items()})]
    return write_evidence(CHALLENGES[id][1], Evidence(lab, state, history))


@every_challenge
def test_a_pass_is_confirmed_even_with_other_last_bits(id):
    run = passing_run(id)
    assert confirm(*CHALLENGES[id], run).result == "confirmed", confirm(*CHALLENGES[id], run)
    for _, metrics in run["history"]:
        metrics.update({name: value * (1 + 1e-12) for name, value in metrics.items()})
    assert result(id, run) == "confirmed"


@every_challenge
def test_the_starting_model_is_not_confirmed(id):
    assert result(id, run_of(follow(id, route=()))) == "not confirmed"


@every_challenge
def test_an_altered_score_is_named(id):
    run = passing_run(id)
    run["history"][-1][1]["loss"] = 1.01 * run["history"][-1][1]["loss"] + 0.01
    finding = confirm(*CHALLENGES[id], run)
    assert finding.result == "altered"
    assert "for “loss”, but scoring its model again gives" in finding.why


# With every weight at 0, the trained model is the starting one: that is the lesson.
@pytest.mark.parametrize("id", sorted(CHALLENGES.keys() - NEED_NO_TRAINING - {"backprop-zero"}))
def test_an_untrained_model_with_a_trained_ones_counters_is_not_confirmed(id):
    def untrain(lab, state):
        start = lab.start()._asdict()
        return state._replace(**{name: start[name] for name in MODEL_FIELDS if name in start})

    assert result(id, rewritten(id, untrain)) != "confirmed"


@pytest.mark.parametrize(
    ("id", "epochs", "fields"),
    [
        ("houses-break", 1, {"rises": 5}),
        ("landscape-ridge", 3, {"settled": [3, 3]}),
        ("batches-ravine", 3, {"arrived": [2, 3]}),
        ("imbalance-count", 3, {"epochs": 10}),
        ("backprop-zero", 1, {"epoch": 5}),
    ],
)
def test_counters_are_not_taken_on_trust(id, epochs, fields):
    run = run_of(follow(id, [*(move for move in CHALLENGES[id][1].route if isinstance(move, dict)), Train(epochs)]))
    assert result(id, run) == "not confirmed"
    run["state"] |= fields
    assert result(id, run) == "altered"


def test_a_huge_epoch_is_not_trained_to():
    run = run_of(follow("imbalance-count", ()))
    run["state"]["epochs"] = run["history"][-1][0] = 10**11
    assert "learned far too little" in confirm(*CHALLENGES["imbalance-count"], run).why


def test_remembered_scores_are_worked_out_again():
    run = rewritten("text-prompt", lambda lab, state: state._replace(parameters=np.zeros_like(state.parameters)))
    honest = passing_run("text-prompt")
    run["state"] |= {key: honest["state"][key] for key in ("loss", "held_out")}
    assert "scoring its model again" in confirm(*CHALLENGES["text-prompt"], run | {"history": honest["history"]}).why


def test_a_fixed_setting_cannot_be_changed():
    run = passing_run("network-features")
    run["settings"]["noise"] = 0
    assert "which the challenge fixes" in confirm(*CHALLENGES["network-features"], run).why


@pytest.mark.parametrize(
    ("id", "route"),
    [
        ("houses-break", [Train(3), {"lr": 0.45}, Train(2), {"lr": 0.6}, Train(9)]),
        ("houses-outlier", [Train(4), Press("add_outlier"), {"lr": 0.02}, Train(3), {"lr": 0.1}, Train(40)]),
        ("backprop-no-bend", [Train(2), {"lr": 0.01}, Train(3)]),
        ("batches-ravine", [Train(50), {"raw_lr": 0.5}, Train(20), {"raw_lr": 1}, Train(3000)]),
        ("splits-stop", [Train(30), {"early": True}, Train(30)]),
        ("splits-pick", [Train(70), Press("try_fresh")]),
        ("leakage-copies", [Train(200), {"real": True}]),
        ("leakage-choosing", [Train(200), {"real": True}]),
        ("imbalance-net", [Train(200), *({"threshold": tenths / 10} for tenths in range(20, 2, -1))]),
        ("bad-data-group", [Train(45), {"apart": True}]),
        ("bad-data-drift", [Train(500), {"month": 36}]),
        ("maze-short-cut", [Train(500), Press("short_cut"), Train(10)]),
        ("text-prompt", [Train(9), {"prompt": "snow is ", "temperature": 1.5}, *[Press("fact_check")] * 3, Train(1)]),
    ],
)
def test_a_roundabout_pass_is_confirmed(id, route):
    attempt = follow(id, route)
    assert attempt.passed
    assert result(id, run_of(attempt)) == "confirmed"


def test_own_material_stays_out():
    diary = "\n".join(f"Dear diary, day {day} is private." for day in range(40))
    attempt = follow("text-prompt", [{"prompt": "my cat "}], pasted=diary, text=diary)
    assert attempt.run.values["text"] == diary
    assert run_of(attempt)["settings"] == {"prompt": "my cat "}


def test_the_whole_course_makes_a_small_file():
    assert len(json.dumps(hand_in(passed=CHALLENGES, untried=()), separators=(",", ":"))) < 1_000_000


def test_audits_name_real_things():
    assert AUDITS.keys() <= CHALLENGES.keys() | {lab.id for lab, _ in CHALLENGES.values()}
    assert set(COUNTERS) <= {name for id in CHALLENGES for name in passing_run(id)["state"]}
