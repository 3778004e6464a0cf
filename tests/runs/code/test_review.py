import re

import numpy as np
import pytest

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.code.problems import explain
from fogwalk.runs.edited import files_of, model_source
from tests.runs.code.editing import edit, line_with, reviewed

SLOPE = "return float(np.mean(2 * error * x))"


def blocker(lab_id, sources, **values):
    run, (problem,) = reviewed(lab_id, sources, **values)
    assert run is None
    assert problem.blocking
    assert not re.search(r"Traceback|fogwalk|guard", problem.text)
    return problem


def warning(lab_id, sources, **values):
    run, (problem,) = reviewed(lab_id, sources, **values)
    assert run.epoch == 0
    assert not problem.blocking
    return problem


def test_flipping_the_update_is_no_problem_and_the_loss_rises():
    run, problems = reviewed("houses", edit("linear", "w - rate", "w + rate"))
    assert (problems, run.epoch) == ([], 0)
    run.step(3)
    assert np.all(np.diff([moment.metrics["loss"] for moment in run.history]) > 0)


@pytest.mark.parametrize("lab_id", CHAPTER_OF)
def test_a_harmless_change_to_every_function_raises_no_alarm_and_trains_alike(lab_id):
    # A new first line puts each function under the guard, and has its form and its derivative checked.
    sources = {
        name: re.sub(
            r"^(def [^\n]*?(?:\n[ )][^\n]*?)*?:(?:  # fmt: skip)?\n)", r"\1    0\n", model_source(name), flags=re.M
        )
        for name in files_of(lab_class(lab_id))
    }
    run, problems = reviewed(lab_id, sources)
    assert [problem for problem in problems if "did not run" not in problem.text] == []
    original = reviewed(lab_id, {}).run
    run.step()
    original.step()
    assert run.metrics == pytest.approx(original.metrics)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("return np.mean(2 * error * x", "( on this line is never closed"),
        ("return 2error", "write 2 * x"),
        ("return 2 × error", "character ×"),
        ("return 2 error", "cannot read this line"),
        ("if True\n        return 1", "colon"),
        ("  return 1", "indent"),
        ("return np.mean(2 * eror * x)", "Did you mean error?"),
        ("return mean(error)", "Did you mean np.mean?"),
        ("return np.meen(error)", "Did you mean mean?"),
        ("total += 1", "total is used here before"),
        ("return error * np.ones(2)", "shapes (3,) and (2,)"),
        ("return error @ np.ones(2)", "matrix product"),
        ("return error.dot(np.ones(2))", "give 3 and 2"),
        ("return error[3]", "no place 3"),
        ("return error ^ 2", "not a power"),
        ("return 1 if error > 0 else -1", "np.where"),
        ("return float(error)", "One number is needed"),
        ("return 1 / 0", "divides by zero"),
        ("return slope(prediction, x, y, kind)", "calling itself"),
        ("import sys; sys.exit()", "exit"),
        ("from .nowhere import x", "no file called nowhere.py"),
        ("from math import nothing", "cannot import name 'nothing'"),
        ("np.ones(10**17)", "more memory"),
        ("np.ones((10**10, 10**10))", "more memory"),
        ("np.ones(10**30)", "more memory"),
        ("[0] * 10**30", "more memory"),
        ("raise ValueError('mine {0}' * 999)", "ValueError: mine {0}"),
    ],
)
def test_an_error_is_explained_on_its_own_line(code, said):
    problem = blocker("houses", edit("linear", SLOPE, code))
    assert (problem.model, problem.line) == ("linear", line_with(edit("linear"), SLOPE))
    assert said in problem.text
    assert len(problem.text) < 300


def test_a_missing_module_is_left_to_the_caller_and_can_then_be_explained():
    sources = edit("linear", SLOPE, "import no_such_library")
    with pytest.raises(ModuleNotFoundError) as caught:
        reviewed("houses", sources)
    problem = explain(caught.value, sources)
    assert problem.line == line_with(sources, "no_such_library")
    assert "no module called no_such_library" in problem.text


def test_the_line_is_the_learners_deepest_even_when_our_file_fails():
    sources = edit("training", "forward(network, layers, np.asarray(x, float), masks)", "forward(network, layers, x.T)")
    problem = blocker("backprop", sources)
    assert (problem.model, problem.line) == ("training", line_with(sources, "x.T"))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("np.mean(2 * error * x)", "slope returned nothing; it should give one number. Is a return missing?"),
        ("return 2 * error * x", "slope returned an array of shape (3,); it should give one number."),
        ("return 'steep'", "slope returned text"),
        ("return (-1.0) ** 0.5", "not a plain number"),
        ("return np.mean(np.log(error))", "slope returned NaN"),
        ("return np.mean(error / 0)", "slope returned infinity"),
    ],
)
def test_a_wrong_result_is_explained_on_the_functions_line(code, said):
    sources = edit("linear", SLOPE, code)
    problem = blocker("houses", sources)
    assert problem.line == line_with(sources, "def slope")
    assert said in problem.text


def test_a_shape_that_numpy_would_quietly_stretch_is_refused():
    problem = blocker("backprop", edit("activations", "ONE - a * a", "(ONE - a * a).mean(axis=1, keepdims=True)"))
    assert "tanh_slope returned an array of shape (1, 1); it should give an array of shape (1, 4)" in problem.text


def test_the_inner_of_two_changed_functions_is_blamed():
    sources = edit("kmeans", "    return moved\n", "", "    groups = assign", "    print()\n    groups = assign")
    assert blocker("clusters", sources).text.startswith("move returned nothing")


def test_a_new_function_with_no_return_is_named():
    sources = edit("optimisers", extra='def mine(*given):\n    pass\nOPTIMISERS["momentum"] = mine\n')
    assert blocker("landscape", sources)[1:3] == (
        line_with(sources, "def mine"),
        "mine returned nothing. Is a return missing?",
    )


def test_nan_from_a_constant_is_caught_at_the_start():
    sources = edit("surfaces", "[4.7, 3.0", "[np.nan, 3.0")
    assert "the loss is already NaN" in blocker("landscape", sources, surface="valleys").text


@pytest.mark.parametrize(
    ("lab_id", "model", "name"),
    [
        ("houses", "linear", "slope"),
        ("houses", "linear", "largest_safe_rate"),
        ("backprop", "network", "backward"),
        ("backprop", "activations", "tanh_slope"),
    ],
)
def test_a_renamed_function_is_missed(lab_id, model, name):
    problem = blocker(lab_id, edit(model, f"def {name}(", "def other("))
    assert f"{model}.py no longer has a function called {name}" in problem.text


def test_a_changed_def_line_is_pointed_at():
    sources = edit("linear", "def predict(w: float, x: Array)", "def predict(w, x, b)")
    problem = blocker("houses", sources)
    assert problem.line == line_with(sources, "def predict")
    assert "'b'" in problem.text


def test_limits():
    source = model_source("linear")
    assert reviewed("houses", {"linear": source.ljust(100_000, "#")}).problems == []
    assert "100,001 characters" in blocker("houses", {"linear": source.ljust(100_001, "#")}).text
    assert "no file called" in blocker("houses", {"kmeans": ""}).text
    for odd in ("", "\0", "(" * 5000, "x = " + "-" * 50_000 + "1", "\ud800"):
        blocker("houses", {"linear": odd})


def test_the_throwaway_prints_only_when_it_fails(capsys):
    reviewed("houses", edit("linear", extra="print('hello')"))
    assert capsys.readouterr().out == "hello\n"
    reviewed("houses", edit("linear", SLOPE, "print(error)"))
    assert capsys.readouterr().out == "[ -50.  -75. -100.]\n"


def test_a_change_that_the_settings_do_not_reach_is_pointed_out():
    sources = edit("surfaces", "return x**2 + y**2", "return x * x + y * y")
    assert "bowl did not run" in warning("landscape", sources).text
    assert reviewed("landscape", sources, surface="bowl").problems == []


@pytest.mark.parametrize(
    ("lab_id", "model", "old", "new", "function", "said"),
    [
        # By hand: mean(2 × (−50, −75, −100) × (1, 1.5, 2)) = −241.67.
        ("houses", "linear", "2 * error * x", "error * x", "slope", "slope of −120.8, but a nudge measures −241.7"),
        ("houses", "linear", "np.sign(error) * x", "-np.sign(error) * x", "slope", "sign is the wrong way round"),
        ("landscape", "surfaces", "10 * y**2", "5 * y**2", "ravine_gradient", "−26, but a nudge measures −13"),
        ("backprop", "activations", "ONE - a * a", "ONE - a", "tanh_slope", "At z = "),
        ("backprop", "losses", "0.5 * (miss * miss)", "(miss * miss)", "squared_error_delta", "sigmoid output"),
        ("backprop", "network", "blame * slope(sums[depth], activations[depth])", "blame", "backward", "second hidden"),
        ("backprop", "network", "delta = blame *", "delta = (1 if depth else 2) * blame *", "backward", "first hidden"),
        ("backprop", "network", "ones.dot(deltas[depth], biases)", "pass", "fill_gradient", "bias of the output layer"),
    ],
)
def test_the_gradient_check_says_where_and_does_not_block(lab_id, model, old, new, function, said):
    sources = edit(model, old, new)
    problem = warning(lab_id, sources)
    assert (problem.model, problem.line) == (model, line_with(sources, f"def {function}("))
    assert said in problem.text


def test_an_error_that_only_the_gradient_check_reaches_does_not_block():
    sources = edit("linear", "np.sign(error) * x", "np.sign(eror) * x")
    assert warning("houses", sources).line == line_with(sources, "eror")
