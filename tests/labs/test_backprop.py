"""The backprop lab's claims."""

import math

import numpy as np
import pytest

from fogwalk.labs import Touch
from fogwalk.labs.backprop import LAB, diagram
from fogwalk.labs.backprop.weights import MOST_HIDDEN, weights_of
from fogwalk.runs.run import Run
from fogwalk.scene import Labels


def trained(epochs, **values):
    run = Run(LAB, values)
    run.step(epochs)
    return run


def seeds(seed):
    return {"data_seed": seed, "weight_seed": seed, "order_seed": seed}


def tap(run, panel, x, y):
    run.apply(run.lab.touch(run.state, Touch(panel, "tap", x, y)))


def read(text):
    return float(text.replace("×10", "e").translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))


def solves_xor(**values):
    run = trained(10, **values)
    return run.metrics["accuracy"] >= 0.97 and run.loss < run.history[0].metrics["loss"] / 5


def test_it_settles_in_about_ten_presses_and_each_one_helps():
    run = trained(0)
    statuses = []
    for _ in range(12):
        before = run.loss
        run.step()
        assert run.loss < 0.97 * before
        statuses.append(run.status)
    assert statuses[:6] == ["ready"] * 6
    assert statuses[-1] == "converged"


@pytest.mark.parametrize("values", [{"loss": "cross-entropy", "lr": 0.1}, {"data": "circle"}, {"data": "moons"}])
def test_the_other_loss_and_the_other_data_are_learned_too(values):
    assert trained(40, **values).metrics["accuracy"] >= 0.98


@pytest.mark.parametrize("loss", ["squared", "cross-entropy"])
def test_the_chain_of_every_weight_ends_in_the_slope_of_a_network_written_out_by_hand(loss):
    run = trained(1, loss=loss, hidden=2, point=3)
    (x1, x2), target = run.lab.followed.inputs[0], run.lab.followed.targets.item()
    values = {key: run.state.parameters[weight.position] for key, weight in weights_of(2).items()}

    def loss_of(w):
        total = w["bias-out"] + sum(
            w[f"{h}-out"] * math.tanh(w[f"x1-{h}"] * x1 + w[f"x2-{h}"] * x2 + w[f"bias-{h}"]) for h in ("h1", "h2")
        )
        miss = abs(1 / (1 + math.exp(-total)) - target)
        return miss**2 / 2 if loss == "squared" else -math.log(1 - miss)

    for key, value in values.items():
        slope = (loss_of(values | {key: value + 1e-6}) - loss_of(values | {key: value - 1e-6})) / 2e-6
        run.set(weight=key)
        *_, (_, product), (_, check) = run.scene().below[0].steps
        assert read(product.split(" = ")[1].split(",")[0]) == pytest.approx(slope, rel=0.01)
        assert read(check.split(" = ")[1]) == pytest.approx(slope, rel=0.01)


@pytest.mark.parametrize("hidden", range(1, MOST_HIDDEN + 1))
def test_every_weight_and_bias_is_shown_and_a_tap_on_its_number_picks_it(hidden):
    run = trained(1, hidden=hidden)
    labels = [mark for mark in run.scene().stage[1].marks if isinstance(mark, Labels)][-(4 * hidden + 1) :]
    for (key, weight), label in zip(weights_of(hidden).items(), labels, strict=True):
        assert read(label.text.split()[-1]) == pytest.approx(run.state.parameters[weight.position], abs=0.005)
        middle = label.dx + {"left": 14, "center": 0, "right": -14}[label.align]
        tap(run, diagram.ID, label.x + middle / 520, label.y + label.dy / 390)
        assert run.values["weight"] == key
    assert run.epoch == 1


def test_the_list_offers_only_weights_that_exist():
    run = trained(0, hidden=1, weight="x1-h6")
    choice = next(control for control in run.lab.controls() if control["key"] == "weight")
    assert (len(choice["options"]), choice["value"]) == (6, "none")
    assert not run.scene().below


def test_a_tap_on_the_plane_follows_the_nearest_point():
    run = trained(0)
    tap(run, "regions", *run.lab.examples.inputs[41])
    assert run.values["point"] == 42


def test_stepping_lights_the_layers_forward_and_then_backward():
    run = trained(0)
    lit = []
    for _ in range(5):
        run.substep()
        bold = [mark for mark in run.scene().stage[1].marks if isinstance(mark, Labels) and mark.bold]
        lit.append({(diagram.COLUMNS.index(mark.x), mark.color) for mark in bold})
    order = [(0, "ink"), (1, "ink"), (2, "ink"), (2, "gradient"), (1, "gradient")]
    assert lit == [set(order[:count]) for count in range(1, 6)]
    assert run.epoch == 0
    run.substep()
    assert run.epoch == 1


@pytest.mark.parametrize(
    ("values", "epochs", "status", "why"),
    [
        ({"start": "zero"}, 5, "stuck", "gradient is 0"),
        ({"activation": "linear"}, 5, "stuck", "straight line"),
        ({"hidden": 1}, 40, "stuck", "1 line"),
        ({"lr": 10, "loss": "cross-entropy", "data": "circle"}, 40, "stuck", "so large"),
    ],
)
def test_a_failure_says_why_and_its_way_back_works(values, epochs, status, why):
    run = trained(epochs, **values)
    assert run.metrics["accuracy"] < 0.9
    assert run.status == status
    assert why in run.verdict.message
    run.apply(run.verdict.way_back[1])
    run.step(30)
    assert run.metrics["accuracy"] > 0.9


def test_runaway_weights_are_called_divergence():
    assert trained(5, activation="linear", loss="cross-entropy", lr=10).status == "diverged"


def test_from_zero_only_the_last_bias_moves():
    assert np.flatnonzero(trained(3, start="zero").state.parameters).tolist() == [16]


@pytest.mark.full
def test_the_claims_hold_on_other_seeds():
    others = [seeds(seed) for seed in range(101, 121)]
    counts = {
        "solved": sum(solves_xor(**each) for each in others),
        "no bend fails": sum(trained(10, activation="linear", **each).metrics["accuracy"] < 0.85 for each in others),
        "zero fails": sum(trained(10, start="zero", **each).metrics["accuracy"] < 0.7 for each in others),
    }
    wedged = sum(trained(60, hidden=2, **each).metrics["accuracy"] < 0.95 for each in others)
    print(counts, wedged)
    assert min(counts.values()) >= 18
    assert wedged >= 5
