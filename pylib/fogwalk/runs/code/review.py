"""Trying edited code before a lab is handed to it."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from io import StringIO
from typing import Any, NamedTuple

from fogwalk.labs import Lab
from fogwalk.labs.settings import Values, quoted

from ..curve import curve_panel
from ..edited import EditedModels, changed_functions, files_of, functions_in, original_tree
from ..run import LARGEST, Run, quietly
from .forms import Watch
from .gradients import gradient_problems
from .problems import Problem, ProblemError, explain, missing

LONGEST_FILE = 100_000  # characters
MOST_PRINTED = 20_000


class Review(NamedTuple):
    run: Run | None  # at epoch 0; None if a problem blocks
    problems: list[Problem]


class HeldOutput(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED - self.tell(), 0)])
        return len(text)


@quietly
def review(lab_class: type[Lab[Any]], values: Values, sources: Mapping[str, str]) -> Review:
    """ModuleNotFoundError is left to the caller, who may be able to load the module and ask again."""
    known = files_of(lab_class)
    refusals = [Problem("", 0, f"This lab has no file called {quoted(name)}.", True) for name in sources.keys() - known]
    if refusals := refusals or too_long(sources):
        return Review(None, refusals)
    watch, printed = Watch(), HeldOutput()
    try:
        with redirect_stdout(printed):
            _try_out(lab_class, values, sources, watch)
            problems = [*gradient_problems(sources), *_unused(sources, watch)]
        return Review(Run(lab_class, values, sources), problems)
    except ModuleNotFoundError:
        raise
    except (Exception, SystemExit) as error:
        # What a throwaway prints would only confuse, unless it is all that there is to debug with.
        print(printed.getvalue(), end="")
        return Review(None, [watch.cause_of(error) or explain(error, sources)])


def too_long(sources: Mapping[str, str]) -> list[Problem]:
    return [
        Problem(name, 0, f"{name}.py has {len(source):,} characters, and the limit is {LONGEST_FILE:,}.", True)
        for name, source in sources.items()
        if len(source) > LONGEST_FILE
    ]


def _try_out(lab_class: type[Lab[Any]], values: Values, sources: Mapping[str, str], watch: Watch) -> None:
    models = EditedModels(sources)
    for name in sources:
        for function in _needed_outside(name):
            if not hasattr(models[name], function):
                raise ProblemError(missing(name, function))
    run = Run(lab_class, values, sources, watch)
    for name, value in run.metrics.items():
        if not abs(value) < LARGEST:
            size = "too large to hold" if abs(value) > 0 else "NaN (not a number)"
            advice = "Look for a division by zero, or the log or square root of a negative number."
            raise ProblemError(Problem("", 0, f"Before any training, the {name} is already {size}. {advice}", True))
    for epochs in (0, 1):
        run.step(epochs)
        run.scene()
    run.details()
    curve_panel(run)


def _needed_outside(model: str) -> list[str]:
    """A function that its own file never uses is there for the labs, even if one epoch does not call it."""
    tree = original_tree(model)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return [name for name in functions_in(tree) if name not in used]


def _unused(sources: Mapping[str, str], watch: Watch) -> Iterator[Problem]:
    """Editing the bowl while the ravine is showing changes nothing, which looks like a fault."""
    for model, source in sources.items():
        changed = changed_functions(model, ast.parse(source))
        if changed and not any(watch.looks[model, function.name] for function in changed):
            text = f"{changed[0].name} did not run in the first epoch or its picture. Does a setting have to choose it?"
            yield Problem(model, changed[0].lineno, text, False)
