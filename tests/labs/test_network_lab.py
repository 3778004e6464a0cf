"""The network lab on points in the plane."""

from statistics import median

import matplotlib as mpl
import numpy as np
import pytest

from fogwalk.labs import SettingError, Touch
from fogwalk.labs.course import lab_class
from fogwalk.labs.network import presets
from fogwalk.labs.network.layout import layout_of
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.exports.script import script
from fogwalk.runs.run import Run
from fogwalk.scene import Images, Segments
from tests.labs.pressing import press

mpl.use("agg")
LAB = lab_class("network")


def trained(epochs=0, **values):
    run = Run(LAB, values)
    run.step(epochs)
    return run


def seeds(seed):
    return dict.fromkeys(("data_seed", "weight_seed", "order_seed"), seed)


def epochs_to(goal, most, **values):
    run = trained(**values)
    while run.epoch <= most and run.metrics["accuracy"] < goal:
        run.step()
    return run.epoch


def touch(run, x, y, gesture="tap", panel="network", first=True):
    run.apply(run.lab.touch(run.state, Touch(panel, gesture, float(x), float(y), first=first)))


def marks(panel, kind):
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def test_the_default_is_playgrounds_network_and_loss():
    run = trained(3)
    p, x = run.state.parameters, run.lab.problem.x[:250]
    hidden = np.tanh(np.tanh(x @ p[:8].reshape(2, 4) + p[8:12]) @ p[12:20].reshape(4, 2) + p[20:22])
    miss = np.tanh(hidden @ p[22:24] + p[24]) - (2 * run.lab.problem.y[:250] - 1)
    assert run.loss == pytest.approx(np.mean(miss**2) / 2)
    assert (run.lab.problem.train_count, run.lab.problem.validation_count) == (250, 250)


def test_the_circle_is_learned_and_the_spiral_takes_the_preset():
    assert epochs_to(0.97, 40) <= 40
    assert epochs_to(0.95, 150, **presets.SPIRAL) <= 150
    assert trained(150, data="spiral").metrics["accuracy"] < 0.75


@pytest.mark.full
def test_they_are_learned_on_other_seeds():
    assert sum(epochs_to(0.97, 150, **seeds(seed)) <= 150 for seed in range(100, 120)) >= 18
    spirals = [epochs_to(0.95, 200, **presets.SPIRAL, **seeds(seed)) for seed in range(100, 120)]
    assert median(spirals) <= 120
    assert sum(epochs <= 200 for epochs in spirals) >= 18


@pytest.mark.full
@pytest.mark.parametrize("challenge", LAB.challenges, ids=lambda challenge: challenge.id)
def test_a_challenge_works_from_other_weights(challenge):
    passed = 0
    for seed in range(100, 120):
        attempt = Attempt(trained(), challenge)
        attempt.predict(0)
        for move in ({"weight_seed": seed}, *challenge.route):
            attempt.follow(move)
        passed += attempt.passed
    assert passed >= 18


def test_two_units_cannot_fence_the_circle_nor_six_sigmoid_layers_learn_it():
    assert epochs_to(0.97, 200, layers="2", lr=0.1) > 200
    deep = trained(50, **LAB.challenges[2].settings)
    assert deep.metrics["accuracy"] < 0.7
    assert deep.lab.gradient_sizes(deep.state).argmin() == 0


def test_the_other_presets_show_what_they_say():
    assert trained(30, **presets.TEN_CLASSES).metrics["accuracy"] > 0.9
    memorised = trained(200, **presets.MEMORISING)
    assert memorised.loss < memorised.history[0].metrics["loss"] / 5
    assert memorised.metrics["validation_loss"] > 1.5 * min(m.metrics["validation_loss"] for m in memorised.history)
    dying = trained(10, **presets.DYING)
    assert "dead unit" in [getattr(mark, "label", "") for mark in dying.scene().stage[0].marks]


@pytest.mark.parametrize(
    "values",
    [
        *({"optimiser": name, "lr": 0.01} for name in LAB.optimiser.options),
        {"penalty": "l1", "strength": 0.1, "dropout": 0.3, "order_seed": 5},
        {"penalty": "l2", "data": "reg-gauss", "sin1": True, "batch": 100},
        {"data": "spiral", "classes": 5, "loss": "cross-entropy", "activation": "relu", "painted": "1,1,4"},
    ],
    ids=str,
)
def test_the_script_trains_as_the_lab_does_after_a_change_of_optimiser(values):
    run = trained(2, **values | {"optimiser": "momentum", "lr": 0.02})
    run.set(**{"optimiser": "adam", "lr": 0.01} | values)
    run.step(3)
    scope = {"print": lambda line: None}
    exec(script(run).replace("plt.show()", "plt.close('all')"), scope)
    assert scope["losses"] == pytest.approx([moment.metrics["loss"] for moment in run.history[2:]], rel=1e-9)


def test_the_map_and_an_enlarged_unit_show_what_the_network_computes():
    run = trained(5, layers="3")
    p = run.state.parameters
    field = marks(run.scene().stage[1], Images)[0].values[0]
    corner = np.array([6, -6]) * (1 - 1 / len(field))
    hidden = np.tanh(corner @ p[:6].reshape(2, 3) + p[6:9])
    assert field[0, -1] == pytest.approx(np.tanh(hidden @ p[9:12] + p[12]))
    column = layout_of(run.lab).columns[1]
    touch(run, column.x[1], column.y[1], "hover")
    assert marks(run.scene().stage[1], Images)[0].values[0, 0, -1] == pytest.approx(hidden[1])
    assert run.epoch == 5


def test_a_tapped_weight_or_bias_can_be_edited():
    run = trained(2)
    before, after = layout_of(run.lab).columns[2:]
    touch(run, (before.right + after.left) / 2, (before.y[1] + after.y[0]) / 2)
    run.apply(run.lab.enter(run.state, "parameter", "-3"))
    touch(run, after.x[0], after.y[0])
    run.apply(run.lab.enter(run.state, "parameter", 0.5))
    assert (run.state.parameters[-2:].tolist(), run.epoch) == ([-3, 0.5], 2)
    run.set(layers="8,8")
    assert not run.scene().below


def test_taps_add_and_remove_units_layers_and_features():
    run = trained()
    for place, layers in ((1, (5, 2)), (2, (5, 1)), (2, (5,)), (-1, (5, 5))):
        touch(run, *layout_of(run.lab).buttons[place][:2])
        assert run.lab.layers == layers
    inputs = layout_of(run.lab).columns[0]
    touch(run, inputs.x[0], inputs.y[0])
    assert run.lab.features == ("x2",)
    with pytest.raises(SettingError, match="at least one"):
        touch(run, inputs.x[1], inputs.y[1])


def test_the_largest_network_shows_every_unit_and_few_wires():
    panel = trained(layers=(64,) * 8).scene().stage[0]
    assert len(marks(panel, Images)[-1].values) == 8 * 64 + 1
    assert sum(len(mark.x0) for mark in marks(panel, Segments)) <= 420


def test_painted_points_are_learned_and_can_be_rubbed_out():
    run = trained()
    run.turn("data", "blank")
    assert run.blocked
    for brush, x in (("0", -3), ("1", 3)):
        run.turn("brush", brush)
        for y in np.arange(-4, 4, 0.1):
            touch(run, x, y, "draw", "map", first=False)
    count = len(run.lab.painted)
    run.step(30)
    assert run.metrics["accuracy"] == 1
    run.turn("brush", "erase")
    touch(run, 3, 0, "draw", "map")
    assert 20 < len(run.lab.painted) < count < 40


def test_the_test_set_is_apart_and_stays_sealed_until_opened():
    run = trained(3, data="spiral")
    problem = run.lab.problem
    seen, test = ({*map(tuple, problem.x[rows])} for rows in (slice(500), problem.parts["test"]))
    assert seen & test <= {(0, 0)}
    assert {row[0] for row in run.lab.predictions(run.state).rows} == {"training", "validation"}
    assert "test" not in str(run.scene().readouts)
    press(run, "open_test")
    rows = [row for row in run.lab.predictions(run.state).rows if row[0] == "test"]
    score = np.mean([row[-1] == row[-2] for row in rows])
    run.step(3)
    assert run.scene().readouts[-1][:2] == ("test at epoch 3", f"{score:.1%}")


def test_a_second_look_at_one_test_set_is_named_even_after_starting_again():
    run = trained(1)
    for change, looked_before in [({}, False), ({"layers": "3"}, True), ({"data_seed": 5}, False)]:
        run.set(**change)
        opened = run.lab.actions["open_test"].method(run.lab, run.state)
        assert ("looked before" in opened.say) == looked_before
        run.apply(opened)


@pytest.mark.parametrize(
    ("values", "status", "words"),
    [
        ({"data": "reg-plane", "activation": "linear", "optimiser": "rmsprop", "lr": 10}, "diverged", "overshot"),
        ({"start": "zero"}, "stuck", "zero"),
        ({"penalty": "l1", "strength": 10}, "stuck", "penalty"),
        ({"x1": False, "x2": False}, "stuck", "feature"),
        ({"data": "own"}, "stuck", "links never carry"),
        ({"data": "houses", "columns": "regression;mass;bill;"}, "stuck", "mass"),
    ],
    ids=str,
)
def test_a_failure_is_named_and_its_way_back_works(values, status, words):
    run = trained(8, **values)
    assert run.status == status
    assert words in run.verdict.message
    run.scene(), run.details()
    run.apply(run.verdict.way_back[1])
    run.step(8)
    assert run.status == "ready"


def test_it_stops_at_convergence_only_if_asked():
    run = trained(data="reg-plane", noise=30, stop=True)
    while run.status == "ready" and run.epoch < 300:
        run.step()
    assert run.status == "converged"
    assert run.loss == pytest.approx(trained(300, data="reg-plane", noise=30).loss, rel=0.2)
    assert trained(run.epoch, data="reg-plane", noise=30).status == "ready"
