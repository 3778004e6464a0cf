"""Marking by behaviour: the learner's function and the original are given the same fresh random inputs."""

from collections.abc import Mapping
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from ...edited import PACKAGE, EditedModels, functions_in, original_tree
from ...run import quietly
from ..forms import Watch
from ..guard import Function, copied
from ..problems import Problem, ProblemError, explain, missing
from ..review import HeldOutput, too_long
from .exercise import Case, Exercise

CASES = 12


class Mark(NamedTuple):
    passed: bool
    text: str


class Trial(NamedTuple):
    case: Case
    got: Any
    wanted: Any


@quietly
def mark(exercise: Exercise, sources: Mapping[str, str], rng: np.random.Generator | None = None) -> Mark:
    """As in a review, ModuleNotFoundError is left to the caller."""
    if exercise.model not in sources:
        return Mark(False, f"{exercise.function} is still the original. Start the exercise, and write your own.")
    own, rng = {exercise.model: sources[exercise.model]}, rng or np.random.default_rng()
    original = getattr(import_module(f"{PACKAGE}.{exercise.model}"), exercise.function)
    # The smallest comes first, because the first to fail is the one that is shown.
    cases = sorted((exercise.case(rng) for _ in range(CASES)), key=lambda case: len(_shown(case)))
    try:
        function = _written(exercise, own)
        results = [exercise.observe(function, copied(cases[0]))]
        with redirect_stdout(HeldOutput()):  # one case's printing is enough to debug with
            results += [exercise.observe(function, copied(case)) for case in cases[1:]]
    except ModuleNotFoundError:
        raise
    except (Exception, SystemExit) as error:
        problem = explain(error, own)
        return Mark(False, f"Line {problem.line}: {problem.text}" if problem.line else problem.text)
    trials = [Trial(case, got, exercise.observe(original, case)) for case, got in zip(cases, results, strict=True)]
    wrong = next((trial for trial in trials if not _same(trial.got, trial.wanted)), None)
    if wrong is None:
        return Mark(True, f"Right: {exercise.function} gave what was expected for {CASES} new random inputs.")
    outcome = f"yours gave {_shown(wrong.got)}, but {_shown(wrong.wanted)} was expected"
    return Mark(False, f"Not yet. {_diagnosis(exercise, trials)}With {_shown(wrong.case)}, {outcome}.")


def _written(exercise: Exercise, own: Mapping[str, str]) -> Function:
    """Their function among the original's others, so that an unfinished exercise nearby does not count against it."""
    for problem in too_long(own):
        raise ProblemError(problem)
    module, original = EditedModels(own, Watch())[exercise.model], EditedModels({})[exercise.model]
    for name in functions_in(original_tree(exercise.model)).keys() - {exercise.function}:
        setattr(module, name, getattr(original, name))
    function: Function | None = getattr(module, exercise.function, None)
    if function is None:
        raise ProblemError(missing(exercise.model, exercise.function))
    if not callable(function):
        raise ProblemError(Problem(exercise.model, 0, f"{exercise.function} should be a function.", True))
    return function


def _diagnosis(exercise: Exercise, trials: list[Trial]) -> str:
    """A mistake is named only if it accounts for every result."""
    for text, result in exercise.mistakes.items():
        if all(_same(got, result(wanted, **case)) for case, got, wanted in trials):
            return f"{text} "
    if all(_same(trial.got, trials[0].got) for trial in trials):
        return "It gives the same answer whatever it is given. Work the answer out from the arguments. "
    return ""


def _same(got: Any, wanted: Any) -> bool:
    if isinstance(wanted, list | tuple):
        return isinstance(got, list | tuple) and len(got) == len(wanted) and all(map(_same, got, wanted))
    try:
        return np.shape(got) == np.shape(wanted) and bool(np.allclose(got, wanted, rtol=1e-5, atol=1e-7))
    except (TypeError, ValueError):
        return False


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {_shown(item)}" for name, item in value.items())
    if hasattr(value, "_asdict"):
        return f"{type(value).__name__}({_shown(value._asdict())})"
    if isinstance(value, np.ndarray | np.generic):
        return _shown(value.tolist())
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value[:12]))}{', …' * (len(value) > 12)}]"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:60]
