"""Going through the models' code a line at a time, with the values that it really has."""

import sys
from collections.abc import Callable
from pathlib import PurePath
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from ..edited import files_of, model_source
from ..run import Run, quietly

MOST_STOPS = 400
MOST_VALUES = 6
UNTRACED = ("fast",)  # tuned primitives: a line there says nothing about learning

Variable = tuple[str, str, str, bool]  # name, shape, value, and whether it has just changed


class Stop(NamedTuple):
    model: str
    line: int
    variables: list[Variable]
    caption: str


class Executed(NamedTuple):
    model: str
    function: str
    line: int
    variables: list[Variable]  # once the line has run


class EnoughError(Exception):
    pass


class Walk:
    def __init__(self) -> None:
        self.walked: tuple[Any, Any] = (None, None)  # the lab and state that `lines` belong to
        self.lines: list[Executed] = []
        self.place = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """A snapshot notes only that the Code view is open."""
        return Walk, ()

    def next_line(self, run: Run) -> bool:
        """Move on one line. False means that the epoch's lines are over, and it can be trained."""
        if run.blocked:
            return False
        if self._walking(run):
            self.place += 1
        else:
            self.walked, self.place = (run.lab, run.state), 0
            self.lines = trace(run, lambda: run.lab.advance(run.state))
        return self.place < len(self.lines)

    def stop(self, run: Run) -> Stop | None:
        if self._walking(run) and self.place < len(self.lines):
            last = self.place == len(self.lines) - 1
            return _stop(self.lines[self.place], " Next line finishes the epoch." if last else "")
        spotlight = run.lab.spotlight(run.state)
        if spotlight is None:
            return None
        source = run.edits.get(spotlight.model) or model_source(spotlight.model)
        numbers = {number for number, text in enumerate(source.splitlines(), 1) if spotlight.text in text}
        lit = [line for line in trace(run, spotlight.call) if line.model == spotlight.model and line.line in numbers]
        return _stop(lit[spotlight.time], "") if spotlight.time < len(lit) else None

    def _walking(self, run: Run) -> bool:
        return self.walked[0] is run.lab and self.walked[1] is run.state


def _stop(line: Executed, more: str) -> Stop:
    return Stop(line.model, line.line, line.variables, f"In {line.function}, after line {line.line}.{more}")


@quietly
def trace(run: Run, call: Callable[[], object]) -> list[Executed]:
    """The first lines of the lab's models that `call` runs, in the order in which they finish."""
    models = set(files_of(type(run.lab))) - set(UNTRACED)
    lines: list[Executed] = []

    def enter(frame: FrameType, event: str, value: Any) -> Any:
        path, function = PurePath(frame.f_code.co_filename), frame.f_code.co_name
        if path.stem not in models or path.parent.name not in ("", "models") or function.startswith("<"):
            return None
        running, before = 0, _variables(frame.f_locals, [])

        def watch(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal running, before
            if running and (event == "return" or (event == "line" and frame.f_lineno != running)):
                answer = {"returns": value} if event == "return" and value is not None else {}
                before = _variables({**frame.f_locals, **answer}, before)
                lines.append(Executed(path.stem, function, running, sorted(before, key=lambda each: not each[3])))
                if len(lines) >= MOST_STOPS:
                    raise EnoughError
            running = frame.f_lineno
            return watch

        return watch

    previous = sys.gettrace()
    sys.settrace(enter)
    try:
        call()
    except EnoughError:
        pass
    finally:
        sys.settrace(previous)
    return lines


def _variables(scope: Any, before: list[Variable]) -> list[Variable]:
    earlier = {variable[:3] for variable in before}
    described = [(name, _shape(value), _value(value)) for name, value in scope.items() if not callable(value)]
    return [(*each, each not in earlier) for each in described]


def _shape(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"shape {value.shape}"
    if isinstance(value, float | np.floating):
        return "number"
    return f"{type(value).__name__} of {len(value)}" if type(value) in (list, tuple) else type(value).__name__


def _value(value: Any, depth: int = 0) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        if depth:
            return f"array {value.shape}" if value.size > 3 else _value(value)
        return _listed([_value(item) for item in value.flat[:MOST_VALUES]], value.size)
    if isinstance(value, list | tuple):
        return _listed([_value(item, depth + 1) for item in value[:MOST_VALUES]], len(value)) if depth < 2 else "[…]"
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    return repr(value)[:60] if isinstance(value, str) else str(value)[:60].partition(" at 0x")[0]


def _listed(items: list[str], total: int) -> str:
    return f"[{', '.join(items)}{', …' if total > len(items) else ''}]"
