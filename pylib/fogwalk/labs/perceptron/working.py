"""The arithmetic of an update and of the bound, with the numbers filled in."""

from typing import TYPE_CHECKING

from fogwalk.labs import History
from fogwalk.models.arrays import Array
from fogwalk.models.perceptron import ROUNDING
from fogwalk.scene import Block, Note, Steps, Table, number, percent

from .state import State

if TYPE_CHECKING:
    from .lab import Perceptron


def colour(sign: float) -> str:
    return "neither" if abs(sign) <= ROUNDING else "blue" if sign > 0 else "red"


def steps(lab: "Perceptron", weights: Array, row: int, title: str) -> Steps:
    """What these weights make of one point."""
    point, label = lab.inputs[row], lab.y[row]
    score = float(lab.perceptron.score(weights, point))
    terms = [f"{_factor(weight)} × {_factor(value)}" for weight, value in zip(weights, point, strict=True)]
    if lab.mistakes(weights)[row]:
        after = lab.perceptron.correct(weights, point, label, lab.lr)
        check = "a mistake"
        update = (
            f"{_vector(weights)} {'+' if label > 0 else '−'} {number(lab.lr)} × {_vector(point)} = {_vector(after)}"
        )
    else:
        check, update = "right", "Nothing changes."
    lines = [
        (
            "Point",
            f"{_vector(point[:2])}, number {lab.order.tolist().index(row) + 1} of {len(lab.y)}, is {colour(label)}",
        ),
        ("Score", f"{' + '.join(terms)} = {_number(score)}"),
        ("Check", f"The score says {colour(score)}: {check}."),
        ("Update w, b", update),
    ]
    return Steps(title, lines)


def details(lab: "Perceptron", state: State, history: History) -> list[Block]:
    row = lab.next_mistake(state)
    rows = [
        (str(epoch), percent(metrics["loss"]), percent(metrics["best"]), f"{metrics['updates']:,.0f}")
        for epoch, metrics in history[-11:]
        if metrics
    ]
    return [
        steps(lab, state.weights, 0, "No mistakes are left")
        if row is None
        else steps(lab, state.weights, row, "The next mistake"),
        _bound(lab, state),
        Table("Epochs so far", ("epoch", "wrong", "best so far", "updates in all"), rows, len(rows) - 1),
    ]


def _bound(lab: "Perceptron", state: State) -> Block:
    if lab.bound is None:
        return Note("The bound", "No weights get every point right. So there is no margin γ, and no bound.")
    radius, margin = number(lab.separation.radius, 5), number(lab.separation.margin, 5)
    best = _vector(lab.separation.weights, 3)
    caveat = "" if lab.is_steady(state) else ". The points or the rate changed on the way, so press Reset to compare."
    lines = [
        ("Radius R", f"The longest input, with its 1 appended, has length {radius}"),
        ("Margin γ", f"The best weights of length 1, {best}, give every point label × score ≥ {margin}"),
        ("Bound", f"({radius} ÷ {margin})² allows {lab.bound:,} updates from a zero start"),
        ("Made", f"{state.updates:,}{caveat}"),
    ]
    return Steps("The bound", lines)


def _number(value: float, figures: int = 4) -> str:
    return number(round(value, 8), figures)


def _factor(value: float) -> str:
    text = _number(value)
    return f"({text})" if text.startswith("−") else text


def _vector(values: Array, figures: int = 4) -> str:
    return f"({', '.join(_number(value, figures) for value in values)})"
