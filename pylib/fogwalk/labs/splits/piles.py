"""Each pile's misses side by side, the test set in its envelope, and the gap over time."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.data.bundled import house_sales
from fogwalk.labs import History, Touch
from fogwalk.models.arrays import Array
from fogwalk.scene import (
    Axis,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Points,
    Readout,
    Scene,
    Segments,
    band,
    boxes,
    number,
    plural,
)  # fmt: skip
from fogwalk.scene.axes import round_up

from .deal import HELD_OUT
from .state import State

if TYPE_CHECKING:
    from .lab import Splits

PILES = ("training", "validation", "test")
STYLES = (("train", "circle"), ("held", "diamond"), ("test", "square"))
EDGE = 100  # larger misses are drawn at the edge
HALF_WIDTH = 0.36
GOLDEN = 0.6180339887  # its multiples spread evenly, so each sale keeps a place of its own across the pile


def scene(lab: "Splits", state: State, history: History) -> Scene:
    training, validation = float(state.training[0]), float(state.held[0])
    readouts = [Readout("validation", lab.show_loss(validation), "held")]
    readouts.append(Readout("gap", number(round(validation, 1) - round(training, 1)), "error"))
    below = []
    if opening := lab.opening:
        text = (
            f"It scored a model trained for {plural(opening.epoch, 'epoch')} at {lab.show_loss(opening.error)}. "
            "You have seen that now, and neither Reset nor rewinding can undo it, so it will score no other model. "
            "New data deals a new envelope. In real work, that means going out and collecting more."
        )
        below.append(Note("This test set is used up", text))
    return Scene([_piles_panel(lab, state), _gap_panel(lab, state, history)], readouts, below)


def about(lab: "Splits", state: State, touch: Touch) -> str:
    """A sentence on the sale that was tapped."""
    column = min(max(round(touch.x), 0), 2)
    if column == 2:
        return "" if lab.opening else "Sealed. Only the button “Open the test set” opens it."
    pile, model = PILES[column], (lab.networks[0], state.parameters[0])
    x, y = _places(column, lab.misses(*model, pile))
    nearest = np.argmin(np.hypot(x - touch.x, (y - touch.y) / 80))
    price, guess = (prices[nearest] for prices in lab.dollars(*model, pile))
    sales, row = house_sales(), lab.deal.rows[pile][nearest]
    return (
        f"A {pile} sale: {sales.sqft_living[row]:,.0f} sq ft in {sales.zipcode[row]}, sold for ${price:,.0f}. "
        f"The model says ${round(guess, -3):,.0f}."
    )


def _places(column: int, misses: Array) -> tuple[Array, Array]:
    across = 2 * (np.arange(len(misses)) * GOLDEN % 1) - 1
    return column + (HALF_WIDTH - 0.03) * across, misses.clip(-EDGE, EDGE)


def _piles_panel(lab: "Splits", state: State) -> Panel:
    seen = [lab.misses(lab.networks[0], state.parameters[0], pile) for pile in PILES[:2]]
    if lab.opening:
        seen.append(lab.opening.misses)
    marks: list[Mark] = [Line([-0.5, 2.5], [0, 0], "muted", 1)]
    said = []
    for column, (misses, pile, (color, shape)) in enumerate(zip(seen, PILES, STYLES, strict=False)):
        error = float(np.sqrt(np.mean(misses**2)))
        name = "typical miss" if column == 0 else ""
        marks += [
            boxes(column - HALF_WIDTH, -error, column + HALF_WIDTH, error, color=color, alpha=0.16, label=name),
            Points(*_places(column, misses), color, shape, 3 if len(misses) < 150 else 2.4, alpha=0.85),
            Labels(column, EDGE + 11, lab.show_loss(error), color, 15, bold=True),
        ]
        said.append(f"{pile} {lab.show_loss(error)}")
    marks.insert(1, Points([], [], "muted", label="one sale"))
    if lab.opening:
        marks.append(Labels(2, -EDGE - 10, f"at epoch {lab.opening.epoch:,}", "test", 11, bold=True))
    else:
        marks += _envelope()
    counts = (lab.sales, HELD_OUT["validation"], HELD_OUT["test"])
    names = (f"{count} {name}" for count, name in zip(counts, ("train", "validation", "test"), strict=True))
    x = Axis("", -0.5, 2.5, ticks=((0, next(names)), (1, next(names)), (2, next(names))))
    y = Axis("priced too low  ←  miss (%)  →  too high", -EDGE - 20, EDGE + 22)
    description = f"Typical misses: {', '.join(said)}. The test set is {'used up' if lab.opening else 'sealed'}."
    return Panel("piles", "Three piles of real sales", x, y, marks, description, weight=1.2, aspect=1.05, touch="tap")


def _envelope() -> list[Mark]:
    left, right, top = 2 - HALF_WIDTH - 0.04, 2 + HALF_WIDTH + 0.04, 25
    return [
        boxes(left, -top, right, top, color="paper", alpha=1),
        boxes(left, -top, right, top, color="test", alpha=0.2, outline=True),
        Line([left, 2, right], [top, -4, top], "test", 1.25),
        Segments([left, right], -top, [1.88, 2.12], 4.7, "test", 1, alpha=0.5),
        Points(2, -4, "test", size=10),
        Points(2, -4, "paper", "star", 3.5),
        Labels(2, EDGE + 11, "?", "test", 15, bold=True),
        Labels(2, -top, "sealed", "test", 13, dy=-14, bold=True),
    ]


def _gap_panel(lab: "Splits", state: State, history: History) -> Panel:
    epochs = np.array([moment.epoch for moment in history], float)
    training, validation = (np.array([moment.metrics[name] for moment in history]) for name in ("loss", "held"))
    x = Axis("epoch", 0, round_up(max(state.epoch, 10)), whole=True)
    y = Axis("typical miss (%)", 0, round_up(max(60, 1.1 * max(validation[-1], training[-1]))))
    marks: list[Mark] = [
        band(epochs, training, validation, color="error", alpha=0.13, label="gap"),
        Line(epochs, training, "train", 2.25, label="training"),
        Line(epochs, validation, "held", 2.25, label="validation"),
        Points(state.epoch, training[-1], "train"),
        Points(state.epoch, validation[-1], "held", "diamond"),
    ]
    if state.epoch:
        word, side = "kept" if lab.early else "best so far", 1 if state.kept_epoch < x.high / 2 else -1
        marks += [
            Segments(state.kept_epoch, 0, state.kept_epoch, y.high, "model", 1.25, dashed=not lab.early),
            Points(state.kept_epoch, state.kept_error, "model", "star", 5.5),
            Labels(
                state.kept_epoch, y.high, f"{word}: epoch {state.kept_epoch}", "model", 12,
                "left" if side > 0 else "right", dx=6 * side, dy=-12, bold=True,
            ),
        ]  # fmt: skip
    description = (
        f"Training error is {lab.show_loss(training[-1])} and validation error {lab.show_loss(validation[-1])}. "
        f"Validation was lowest at epoch {state.kept_epoch}, with {lab.show_loss(state.kept_error)}."
    )
    return Panel("gap", "The generalisation gap", x, y, marks, description, aspect=1.3)
