"""The digits lab's claims. Its settings were chosen on validation digits, and on strokes other than these."""

import json
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from fogwalk.labs import Change, SettingError, Touch
from fogwalk.labs.digits import LAB, race, slices, units
from fogwalk.labs.digits.challenges import CROSS
from fogwalk.labs.digits.deal import deal
from fogwalk.labs.digits.state import DESIGN, UNITS
from fogwalk.models.answers import predict
from fogwalk.models.network import layers_of
from fogwalk.runs.run import Run
from tests.labs.pressing import press

DRAWINGS = json.loads((Path(__file__).parent / "digit_strokes.json").read_text())["digits"]
EPOCHS = 15
FRESH = range(201, 206)


@cache
def _state(seed):
    run = Run(LAB, {"data_seed": seed, "weight_seed": seed, "order_seed": seed})
    run.step(EPOCHS)
    return run.values, run.state


def trained(seed=0):
    values, state = _state(seed)
    run = Run(LAB, values)
    run.apply(Change(state=state))
    return run


def touch(run, *gesture, **more):
    run.apply(run.lab.touch(run.state, Touch(*gesture, **more)))


def reading(run):
    return run.lab.read(run.state).activations[-1][0]


def accuracy_on_the_test_set(run):
    inputs, targets, _ = run.lab.data.test
    return np.mean(predict(DESIGN, run.state.parameters, inputs).argmax(1) == targets.argmax(1))


@cache
def pad_pixels():
    """Each drawing sent point by point, as a pointer sends it."""
    run, pixels = Run(LAB), []
    for drawing in DRAWINGS:
        press(run, "clear")
        for stroke in drawing["strokes"]:
            for index, (across, down) in enumerate(stroke):
                touch(run, "pad", "draw", across, down, first=index == 0)
        pixels.append(run.lab.pixels)
    return np.array(pixels)


def drawings_read(run):
    guesses = predict(DESIGN, run.state.parameters, run.lab.data.inputs_of(pad_pixels())).argmax(1)
    return int(np.sum(guesses == [drawing["digit"] for drawing in DRAWINGS]))


def smoothness(run):
    """How alike the weights of pixels above one another are: 0 for static."""
    tiles = layers_of(DESIGN, run.state.parameters)[0].weights.T.reshape(UNITS, 8, 8)
    return np.corrcoef(tiles[:, 1:].ravel(), tiles[:, :-1].ravel())[0, 1]


def sure_of_the_cross(run):
    run.set(strokes=CROSS)
    return reading(run).max() > 0.6


def test_it_reads_96_percent_of_held_out_digits_within_fifteen_epochs():
    assert trained().metrics["accuracy"] >= 0.96
    assert np.median([accuracy_on_the_test_set(trained(seed)) for seed in FRESH]) >= 0.96


def test_it_reads_80_percent_of_the_fifty_drawings():
    assert len(DRAWINGS) == 50
    assert drawings_read(trained()) >= 40
    assert np.median([drawings_read(trained(seed)) for seed in FRESH]) >= 40


def test_the_three_sets_share_out_the_digits_and_the_test_set_never_changes():
    def images(seed, part):
        return {row.tobytes() for row in deal(seed).pixels_of(deal(seed)[part].inputs).round().astype(int)}

    assert (
        len(images(0, 0) | images(0, 1) | images(0, 2)) == sum(len(deal(0)[part].inputs) for part in range(3)) == 1797
    )
    assert images(0, 2) == images(1, 2)
    assert images(0, 1) != images(1, 1)


def test_static_turns_into_patches():
    assert abs(smoothness(Run(LAB))) < 0.1
    assert smoothness(trained()) > 0.25


def test_drawing_changes_the_answer_and_not_the_network():
    run = trained()
    parameters = run.state.parameters.copy()
    for index, (x, y) in enumerate([(0.3, 0.3), (0.7, 0.3), (0.45, 1.1)]):
        touch(run, "pad", "draw", x, y, first=index == 0)
    assert reading(run).argmax() == 7
    assert np.array_equal(run.state.parameters, parameters)
    press(run, "clear")
    assert run.values["strokes"] == ()


def test_a_full_pad_says_so_and_keeps_the_drawing():
    run = Run(LAB, {"strokes": [(0.5, 0.5, 1)] * 500})
    with pytest.raises(SettingError, match="Press Clear"):
        touch(run, "pad", "draw", 0.1, 0.1)
    assert len(run.values["strokes"]) == 500


def test_accuracy_fades_slowly_as_units_are_silenced():
    run = trained()
    shares = units.accuracies(run.lab, run.state)
    assert shares[0] == run.metrics["accuracy"]
    assert shares[UNITS // 2] > 0.7
    assert shares[UNITS] < 0.2


def test_dropout_is_practice_for_being_silenced():
    plain = Run(LAB, {"dropout": 0})
    plain.step(EPOCHS)
    assert units.accuracies(plain.lab, plain.state).mean() < units.accuracies(trained().lab, trained().state).mean()


def test_a_tap_silences_the_unit_under_it_and_another_wakes_it():
    run = trained()
    tiles = run.scene().stage[0].marks[0]
    spot = ("units", "tap", tiles.x0[19] + 0.4, tiles.y0[19] - 0.4)
    touch(run, *spot)
    assert (run.values["view"], np.flatnonzero(run.lab.silenced).tolist()) == ("silence", [19])
    touch(run, *spot)
    assert not run.lab.silenced.any()


def test_a_random_direction_is_far_flatter_than_the_gradient():
    for run in (Run(LAB), trained()):
        random, downhill, _ = slices.panels(run.lab, run.state)[1].marks
        assert np.ptp(random.y) < np.ptp(downhill.y) / 10


def test_the_race_scales_up_what_the_clock_says(monkeypatch):
    ticks = count()
    monkeypatch.setattr(race, "perf_counter", lambda: next(ticks) / 100)
    run = trained()
    press(run, "time_gradient")
    timing = race.Timing(*run.state.timing)
    assert 1 < timing.nudged < timing.parameters == 3610
    assert timing.ratio == pytest.approx(3610, rel=0.15)  # on this clock, every job takes one tick
    assert timing.gap < 1e-7
    assert "sample" in str(run.scene().below)


def test_too_large_a_rate_is_explained_and_the_way_back_works():
    run = Run(LAB, {"lr": 1})
    run.step(4)
    assert run.status == "diverged"
    run.apply(run.verdict.way_back[1])
    run.step(4)
    assert run.metrics["accuracy"] > 0.9


@pytest.mark.full
def test_the_claims_hold_on_other_seeds():
    runs = [trained(seed) for seed in range(201, 221)]
    scores, drawings = [accuracy_on_the_test_set(run) for run in runs], [drawings_read(run) for run in runs]
    counts = {
        "96%": sum(score >= 0.96 for score in scores),
        "drawings": sum(read >= 40 for read in drawings),
        "patches": sum(smoothness(run) > 0.25 for run in runs),
        "half silenced": sum(units.accuracies(run.lab, run.state)[UNITS // 2] > 0.7 for run in runs),
        "cross": sum(sure_of_the_cross(run) for run in runs),
    }
    print(counts, np.median(scores), np.median(drawings), drawings_read(trained()))
    assert min(counts.values()) >= 18
