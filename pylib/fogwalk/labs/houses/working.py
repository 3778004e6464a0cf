"""The arithmetic of a step, with the numbers filled in."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from fogwalk.labs import History
from fogwalk.scene import Block, Steps, Table, number

from .state import STAGES, State

if TYPE_CHECKING:
    from .lab import Houses

MOST_TERMS = 4


def steps(lab: "Houses", state: State) -> Steps:
    """The step being walked through, as far as it has got."""
    lines = _lines(lab, state.stepping_from)
    shown = [(name, line if index < state.stage else "") for index, (name, line) in enumerate(lines)]
    return Steps("", shown, state.stage - 1)


def details(lab: "Houses", state: State, history: History) -> list[Block]:
    rows = [
        (str(epoch), number(metrics["w"], 6), lab.show_loss(metrics["loss"]), number(metrics["gradient"], 5))
        for epoch, metrics in history[-11:]
        if metrics
    ]
    return [
        Steps("The next step", _lines(lab, state.w)),
        Table("Steps so far", ("steps done", "w", "loss at that w", "gradient"), rows, len(rows) - 1),
    ]


def _lines(lab: "Houses", w: float) -> list[tuple[str, str]]:
    step = lab.linear.train_step(w, lab.x, lab.y, lab.lr, lab.kind)
    errors, count = step.prediction - lab.y, len(lab.x)
    if lab.kind == "mse":
        losses = (f"{_factor(error)}²" for error in errors)
        slopes = (f"2 × {_factor(error)} × {number(x)}" for error, x in zip(errors, lab.x, strict=True))
    else:
        losses = (f"|{number(error, 4)}|" for error in errors)
        signs = (int(error > 0) - int(error < 0) for error in errors)
        slopes = (f"{_factor(sign)} × {number(x)}" for sign, x in zip(signs, lab.x, strict=True))
    lines = (
        f"{number(w, 6)} × ({_join(map(number, lab.x), ', ')}) = "
        f"({_join((number(each, 4) for each in step.prediction), ', ')})",
        f"({_join(losses, ' + ')}) ÷ {count} = {lab.show_loss(step.loss)}",
        f"({_join(slopes, ' + ')}) ÷ {count} = {number(step.gradient, 5)}",
        f"{number(w, 6)} − {number(lab.lr)} × {_factor(step.gradient, 5)} = {number(step.new_w, 6)}",
    )
    return list(zip(STAGES, lines, strict=True))


def _factor(value: float, figures: int = 4) -> str:
    text = number(value, figures)
    return f"({text})" if value < 0 or "×" in text else text


def _join(terms: Iterable[str], glue: str) -> str:
    listed = list(terms)
    return glue.join(listed if len(listed) <= MOST_TERMS else [*listed[: MOST_TERMS - 1], "…"])
