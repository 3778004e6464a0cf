"""Taking a function's body out of a file, and leaving the rest of the learner's work as it is."""

import ast
import re
from textwrap import dedent, indent

from ...edited import functions_in, model_source, original_tree
from .exercise import Exercise

PLACEHOLDER = "pass  # Your turn: replace this line with your code."


def blank(exercise: Exercise, source: str) -> tuple[str, int]:
    """The source with the exercise's function emptied, and the number of the line to write on."""
    given = dedent(exercise.given).strip()
    return with_body(exercise, source, f"{given}\n{PLACEHOLDER}".strip())


def with_body(exercise: Exercise, source: str, body: str) -> tuple[str, int]:
    """The source with this body under the function's original heading, and the number of the body's last line."""
    original = functions_in(original_tree(exercise.model))[exercise.function]
    first = original.body[0]
    last = first.end_lineno if ast.get_docstring(original) else first.lineno - 1
    heading = model_source(exercise.model).split("\n")[original.lineno - 1 : last]
    lines = re.split(r"\r\n?|\n", source)
    written = [*heading, *indent(body, "    ").split("\n")]
    if span := _span(exercise.function, lines):
        start, rest = span[0], lines[span[1] :]
    else:
        start = _place_for(exercise, lines)
        rest = ["", "", *lines[start:]]
    return "\n".join([*lines[:start], *written, *rest]), start + len(written)


def _span(function: str, lines: list[str]) -> tuple[int, int] | None:
    try:
        found = functions_in(ast.parse("\n".join(lines))).get(function)
        return (found.lineno - 1, found.end_lineno or found.lineno) if found else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return _span_by_indent(function, lines)


def _span_by_indent(function: str, lines: list[str]) -> tuple[int, int] | None:
    start = next((at for at, line in enumerate(lines) if re.match(rf"\s*def +{function}\b", line)), None)
    if start is None:
        return None
    end = next((at for at in range(start + 1, len(lines)) if re.match(r"(?!return\b)[\w@]", lines[at])), len(lines))
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
        end -= 1
    return start, end


def _place_for(exercise: Exercise, lines: list[str]) -> int:
    """A deleted function goes back before what used to follow it, since a table further down may need it."""
    original = model_source(exercise.model)
    following = re.findall(r"^(?:def |class )?\w+\b", original.partition(f"def {exercise.function}(")[2], re.MULTILINE)
    starts = (at for name in following[1:] for at, line in enumerate(lines) if re.match(rf"{name}\b", line))
    return next(starts, len(lines))
