"""Edited code reaches its own run, and nothing else."""

from copy import deepcopy

import matplotlib as mpl
import numpy as np
import pytest

from fogwalk.browser.session import Session
from fogwalk.browser.wire import encode
from fogwalk.browser.workshop import WorkshopSession
from fogwalk.labs import SettingError
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.labs.network.chart import chart_of
from fogwalk.runs.code.guard import LARGEST_COPY, Guard
from fogwalk.runs.code.problems import explain
from fogwalk.runs.edited import EditedModels, files_of, model_source
from fogwalk.runs.exports.script import script
from fogwalk.runs.run import Run
from tests.labs.wanderer import send
from tests.runs.code.editing import edit, line_with, reviewed

mpl.use("agg")

# Suits any file: each function is counted, and the fractional numbers that it returns come out a little different.
MEDDLING = """
import numpy as np
calls = []
def _bent(value):
    if type(value) is tuple:
        return tuple(map(_bent, value))
    fractional = isinstance(value, float | np.ndarray) and np.asarray(value).dtype == float
    return value * 0.9 - 0.05 if fractional else value
def _meddle(function):
    return lambda *given, **named: calls.append(1) or _bent(function(*given, **named))
for _name, _value in list(globals().items()):
    if type(_value) is type(_bent) and _value.__module__ == __name__ and _name[0] != "_":
        globals()[_name] = _meddle(_value)
"""
SIGN_STEPS = """
def sign_steps(parameters, gradient, memory, rate, beta):
    return parameters - rate * np.sign(gradient), memory
OPTIMISERS["{}"] = sign_steps
"""


def trained(lab_id, sources, epochs=3, **values):
    run, problems = reviewed(lab_id, sources, **values)
    assert problems == []
    run.step(epochs)
    encode(run.scene())
    return run


def losses(run):
    return [moment.metrics["loss"] for moment in run.history]


def test_a_labs_files_are_those_it_names_and_then_their_imports():
    assert files_of(lab_class("houses")) == ["linear"]
    assert files_of(lab_class("landscape")) == ["rolling", "optimisers", "surfaces"]
    assert files_of(lab_class("batches"))[:3] == ["batches", "answers", "examples"]


@pytest.mark.parametrize("lab_id", CHAPTER_OF)
def test_its_files_are_exactly_those_that_are_loaded(lab_id):
    models = EditedModels({})
    models.for_lab(lab_class(lab_id))
    assert sorted(files_of(lab_class(lab_id))) == sorted(models.keys() - {"arrays"})


@pytest.mark.parametrize("lab_id", CHAPTER_OF)
def test_an_edit_to_the_first_file_reaches_training_and_no_other_run(lab_id):
    lab = lab_class(lab_id)
    first = files_of(lab)[0]
    before, beside = Run(lab), Run(lab)
    before.step(2)
    edited = Run(lab, edits=edit(first, extra=MEDDLING))
    calls = next(iter(edited.models.values())).calls
    for _ in range(2):
        calls.clear()
        edited.step()
        assert calls
        beside.step()
    assert edited.history[1:] != before.history[1:]
    assert beside.history == before.history


def test_own_loss_surface():
    sources = edit(
        "surfaces",
        "0.5 * (x - 2) ** 2 + 10 * y**2", "30 * (x + 1) ** 2 + 25 * (y - 1) ** 2",
        "[x - 2, 20 * y]", "[60 * (x + 1), 50 * (y - 1)]",
    )  # fmt: skip
    original = encode(Run(lab_class("landscape")).scene())
    run = trained("landscape", sources, 40, lr=0.01)
    assert losses(run)[1] == pytest.approx(30 * (1.6 * 0.4) ** 2 + 25 * (0.8 * 0.5) ** 2)
    assert run.lab.ground.bottoms.ravel() == pytest.approx([-1, 1], abs=1e-3)
    assert run.status == "converged"
    assert encode(Run(lab_class("landscape")).scene()) == original


def test_a_flat_surface_can_be_drawn():
    sources = edit("surfaces", "0.5 * (x - 2) ** 2 + 10 * y**2", "0 * x", "[x - 2, 20 * y]", "[0 * x, 0 * y]")
    run = trained("landscape", sources)
    assert np.isfinite(run.lab.ground.shading.values).all()


@pytest.mark.parametrize("lab_id", ["backprop", "network"])
def test_own_activation(lab_id):
    run = trained(lab_id, edit("activations", "return quick_tanh(z)", "return np.sin(z)", "ONE - a * a", "np.cos(z)"))
    assert losses(run)[-1] < losses(run)[0]
    assert losses(run) != losses(trained(lab_id, {}))


def test_own_optimiser():
    run = trained("landscape", edit("optimisers", extra=SIGN_STEPS.format("momentum")))
    assert run.state.now[1].ravel() == pytest.approx([-2.6 + 3 * 0.09, 1.8 - 3 * 0.09])


@pytest.mark.parametrize("lab_id", ["backprop", "network"])
def test_own_optimiser_in_a_network(lab_id):
    still = edit("optimisers", "return parameters - rate * gradient, memory", "return parameters, memory")
    chosen = {"optimiser": "descent"} if lab_id == "network" else {}
    assert len(set(losses(trained(lab_id, still, **chosen)))) == 1


def test_own_optimiser_with_a_memory_of_its_own_shape():
    sources = edit(
        "optimisers",
        '(3, *shape) if optimiser == "adam" else shape', "(2, *shape)",
        "    velocity = beta * velocity - rate * gradient\n    return parameters + velocity, velocity",
        "    return parameters - rate * velocity[1], np.array([gradient, velocity[0]])",
    )  # fmt: skip
    assert trained("landscape", sources).state.now[1].ravel() == pytest.approx([-2.6 + 0.09 * 4.6, 1.8 - 0.09 * 36])


@pytest.mark.parametrize("lab_id", ["backprop", "network"])
def test_own_data_generator(lab_id):
    def inputs_and_classes(run):
        examples = run.lab.examples if lab_id == "backprop" else run.lab.sets["training"]
        return examples.inputs[:, 0] > 0, examples.targets[:, 0] > 0.5

    sources = edit("plane", "(np.hypot(*_jitter(rng, x, 5 * noise).T) < 2.5)", "(x[:, 0] > 0)")
    before = trained(lab_id, {}, data="circle")
    assert np.array_equal(*inputs_and_classes(trained(lab_id, sources, data="circle")))
    after = trained(lab_id, {}, data="circle")
    assert not np.array_equal(*inputs_and_classes(after))
    assert after.history == before.history


def test_own_feature_is_in_the_map_as_well_as_in_training():
    run = trained("network", edit("plane", "lambda x1, x2: x2),", "lambda x1, x2: abs(x2)),"))
    assert run.lab.problem.x[:, 1].min() >= 0
    assert chart_of(run.lab).grid[:, 1].min() >= 0
    assert chart_of(trained("network", {}).lab).grid[:, 1].min() < 0


@pytest.mark.parametrize(
    ("lab_id", "sources", "values"),
    [
        ("batches", edit("batches", "no_memory, rate,", "no_memory, rate / 2,"), {"experiment": "curves"}),
        ("clusters", edit("kmeans", ".min(axis=1).mean()", ".min(axis=1).mean() * 2"), {}),
    ],
)
def test_cached_training_in_a_picture_follows_the_edit(lab_id, sources, values):
    def pictures(edits):
        run = Run(lab_class(lab_id), values, edits)
        return encode([run.scene(), run.details()])

    original = pictures({})
    assert pictures(sources) != original
    assert pictures({}) == original


@pytest.mark.parametrize(
    ("lab_id", "sources"),
    [
        ("houses", edit("linear", "return w * x", "x *= w\n    return x")),
        (
            "clusters",
            edit("kmeans", "centres.copy()", "centres", "    return moved", "    points *= 0\n    return moved"),
        ),
        (
            "perceptron",
            edit(
                "perceptron",
                "return weights + rate * label * point",
                "weights += rate * label * point\n    return weights",
            ),
        ),
        (
            "landscape",
            edit(
                "optimisers",
                "return parameters - rate * gradient, memory",
                "parameters -= rate * gradient\n    return parameters, memory",
            ),
        ),
        (
            "backprop",
            edit(
                "training",
                "parameters.astype(float)",
                "parameters",
                "    return flush",
                "    examples.inputs[:] = 0\n    return flush",
            ),
        ),
    ],
)
def test_changing_arguments_in_place_harms_no_checkpoint_and_no_data(lab_id, sources):
    expected = losses(trained(lab_id, {}))
    run = trained(lab_id, sources, 0)
    start = deepcopy(run.state)
    run.step(3)
    assert losses(run) == pytest.approx(expected)
    run.rewind(0)
    np.testing.assert_equal(tuple(run.state), tuple(start))
    assert losses(trained(lab_id, {})) == expected


def test_parameters_changed_through_their_views_are_put_back():
    sources = edit("network", "    layers = []\n", "    layers = []\n    parameters *= 2\n")
    module, parameters = EditedModels(sources)["network"], np.ones(3)
    with pytest.raises(Exception, match="put back") as caught:
        module.layers_of(module.Network((2, 1)), parameters)
    assert explain(caught.value, sources).line == line_with(sources, "def layers_of")
    assert parameters.tolist() == [1, 1, 1]


def test_a_large_array_is_lent_and_cannot_be_changed():
    table = np.zeros(LARGEST_COPY + 1)
    with pytest.raises(ValueError, match="read-only") as caught:
        Guard().wrap("linear", lambda x: x.fill(1))(table)
    assert "a = a - b" in explain(caught.value, {}).text
    assert not table.any()


@pytest.mark.parametrize("line", ["from . import fast", "from fogwalk.models import fast"])
def test_other_spellings_of_an_import_give_the_edited_copy(line):
    models = EditedModels(edit("linear", extra=line))
    assert models["linear"].fast is models["fast"]
    with pytest.raises(SettingError, match="import on line"):
        script(Run(lab_class("houses"), edits=models.sources))


@pytest.mark.parametrize(
    ("lab_id", "sources"),
    [
        ("houses", edit("linear", "w - rate * gradient", "w + math.sqrt(rate) * gradient", extra="import math\n")),
        ("backprop", edit("optimisers", extra=SIGN_STEPS.format("descent"))),
    ],
)
def test_the_script_holds_the_edited_code(lab_id, sources):
    run = trained(lab_id, sources, lr=0.01)
    assert run.edits == sources
    scope = {"print": lambda line: None}
    exec(script(run).replace("plt.show()", "plt.close('all')"), scope)
    assert scope["losses"] == pytest.approx(losses(run))
    assert losses(run) != losses(trained(lab_id, {}, lr=0.01))


@pytest.mark.parametrize(
    ("lab_id", "message", "key"),
    [
        ("text", {"do": "set", "key": "pasted", "value": "Words that no link holds."}, "pasted"),
        ("splits", {"do": "press", "key": "open_test"}, "opened"),
    ],
)
def test_a_lab_comes_back_from_its_workshop_with_what_it_was_given_there(lab_id, message, key):
    home, workshop = Session(), WorkshopSession()
    set_up = send(home, do="settings", lab=lab_id, unseen=True)
    model = files_of(lab_class(lab_id))[0]
    send(workshop, do="prepare", unseen=True, **set_up)
    send(workshop, do="run", lab=lab_id, sources={model: model_source(model) + "\n"}, exercise=None, unseen=True)
    assert send(workshop, do="step", lab=lab_id)["changed"] == {}
    changed = send(workshop, lab=lab_id, **message)["changed"]
    assert list(changed) == [key]
    send(home, do="take_back", lab=lab_id, changed=changed)
    assert home.desks[lab_id].run.values == workshop.desks[lab_id].run.values
