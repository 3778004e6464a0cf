"""The network with every number on it. Both axes run from 0 to 1."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.insight import Working
from fogwalk.scene import Axis, Labels, Line, Mark, Panel, Points, number

from .state import HIDDEN, HIDDEN_DELTAS, INPUTS, OUTPUT, OUTPUT_DELTA, UPDATE, State
from .weights import SUBSCRIPTS, Weight, weights_of

if TYPE_CHECKING:
    from .lab import Backprop

ID = "network"
BARE = Axis("", 0, 1, ticks=())
COLUMNS = (0.07, 0.5, 0.91)
PORT = 0.014  # a hidden unit's two wires arrive this far above and below its middle
ROOM_FOR = 4  # hidden units at full size
TAP_REACH = 0.09
TITLES = (
    "One point in the network",
    "Forward: the point goes in",
    "Forward: the hidden units respond",
    "Forward: the output answers",
    "Backward: the output takes the blame",
    "Backward: the hidden units share it",
    "Update: how far each weight moved",
)


@cache
def _heights(hidden: int) -> tuple[Array, Array, Array]:
    """Of the units in each column."""
    rows = 0.49 + ((hidden - 1) / 2 - np.arange(hidden)) * min(0.96 / hidden, 0.245)
    return np.array([0.7, 0.3]), rows, np.array([0.5])


@cache
def _path(hidden: int, weight: Weight) -> tuple[Array, Array]:
    """A weight's wire, which lies flat beside the hidden unit to leave room for numbers. A bias is a spot."""
    heights = _heights(hidden)
    left, right = COLUMNS[weight.depth : weight.depth + 2]
    end = heights[weight.depth + 1][weight.unit]
    if weight.source is None:
        return np.full(2, right), np.array([end, end - 0.06])
    along = np.linspace(0, 1, 25)
    bend = np.clip((along - 0.33 * weight.depth) / 0.67, 0, 1)
    start = heights[weight.depth][weight.source]
    end += 0 if weight.depth else PORT * (1 - 2 * weight.source)
    return left + (right - left) * along, start + (end - start) * bend * bend * (3 - 2 * bend)


def weight_at(hidden: int, x: float, y: float) -> str:
    """The key of the weight under a tap. A unit stands for its bias."""
    distances = {}
    for key, weight in weights_of(hidden).items():
        across, up = _path(hidden, weight)
        distances[key] = np.hypot(across - x, up - y).min() - (0.04 if weight.source is None else 0)
    nearest = min(distances, key=distances.__getitem__)
    return nearest if distances[nearest] < TAP_REACH else "none"


def panel(lab: "Backprop", state: State, work: Working) -> Panel:
    radius = 20 if lab.hidden <= ROOM_FOR else 15
    marks = [*_wires(lab, state, work), *_units(lab, state, work, radius), *_parameter_labels(lab, state, radius)]
    marks += [
        Line([], [], "blue", label="positive"),
        Line([], [], "red", label="negative"),
        Points([], [], "gradient", hollow=True, label="blame, δ"),
    ]
    x, target = lab.followed.inputs[0], lab.followed.targets.item()
    description = (
        f"A network of 2 inputs, {lab.hidden} hidden units and 1 output. For the point ({number(x[0])}, "
        f"{number(x[1])}) it answers {number(work.signals.activations[1].item())}, and the target is {target:.0f}. "
        "Look closer lists every weight."
    )
    aspect = 0.95 if lab.hidden <= ROOM_FOR else 0.85
    return Panel(ID, TITLES[state.stage], BARE, BARE, marks, description, weight=1.45, aspect=aspect, touch="tap")


def _wires(lab: "Backprop", state: State, work: Working) -> list[Mark]:
    """As wide as their weights. The layer that is at work, or the picked weight's way to the output, stands out."""
    picked = lab.picked
    busy = {HIDDEN: 0, OUTPUT: 1, HIDDEN_DELTAS: 1}.get(state.stage)
    glows: list[Mark] = []
    wires: list[Mark] = []
    for weight in weights_of(lab.hidden).values():
        if weight.source is None:
            continue
        x, y = _path(lab.hidden, weight)
        value = state.parameters[weight.position]
        width = 0.8 + 5 * float(np.tanh(abs(value) / 4))
        on_chain = picked is not None and (
            weight == picked or (weight.depth > picked.depth and weight.source == picked.unit)
        )
        if state.stage == UPDATE:
            moved = abs(value - state.before[weight.position])
            glows.append(Line(x, y, "gradient", width + 14 * float(np.tanh(moved)), alpha=0.3))
        elif on_chain or (state.stage == HIDDEN_DELTAS and weight.depth and not picked):
            glows.append(Line(x, y, "gradient", width + 8, alpha=0.3))
        bright = on_chain or weight.depth == busy or not (picked or state.stage)
        color = "blue" if value > 0 else "red" if value < 0 else "muted"
        wires.append(Line(x, y, color, width, alpha=0.85 if bright else 0.25))
    return glows + wires


def _units(lab: "Backprop", state: State, work: Working, radius: int) -> list[Mark]:
    heights = _heights(lab.hidden)
    hidden, output = (activations[0] for activations in work.signals.activations)
    values = (lab.followed.inputs[0], hidden, output)
    strengths = (values[0] / 2, hidden, 2 * output - 1)  # an output below a half means red
    marks: list[Mark] = []
    for column, stage in enumerate((INPUTS, HIDDEN, OUTPUT)):
        x, y, size = COLUMNS[column], heights[column], radius if column == 1 else 20
        if column and state.shows((HIDDEN_DELTAS, OUTPUT_DELTA)[column - 1]):
            # Ring widths go by the square root, so that a small δ can still be seen.
            ring = 7 * np.sqrt(np.minimum(np.abs(work.deltas[column - 1][0]) / 0.15, 1))
            marks.append(Points(x, y, "gradient", size=size + 1 + ring * size / 20, alpha=0.6))
        marks.append(Points(x, y, "paper", size=size))
        if state.shows(stage):
            for color, sign in (("blue", 1), ("red", -1)):
                marks.append(Points(x, y, color, size=size, alpha=0.55 * np.clip(sign * strengths[column], 0, 1)))
            marks.append(Labels(x, y, [_short(value) for value in values[column]], size=size / 4 + 6, bold=True))
        elif column == 1:
            marks.append(Labels(x, y, [f"h{digit}" for digit in SUBSCRIPTS[: lab.hidden]], "muted"))
        marks.append(Points(x, y, "muted", size=size, hollow=True))
    marks += [
        Labels(COLUMNS[0], heights[0], ["x₁", "x₂"], "muted", 13, dy=31),
        Labels(COLUMNS[1], heights[1][0], "hidden units, from h₁ down", "muted", dy=radius + 15),
        Labels(COLUMNS[2], 0.5, "output", "muted", dx=6, dy=55),
        Labels(COLUMNS[2], 0.5, f"target {lab.followed.targets.item():.0f}", dx=6, dy=39),
    ]
    if state.shows(HIDDEN_DELTAS):
        texts = [f"δ {_delta(delta)}" for delta in work.deltas[0][0]]
        marks.append(Labels(COLUMNS[1], heights[1], texts, "gradient", 11, "left", dx=radius + 8, dy=-12, bold=True))
    if state.shows(OUTPUT_DELTA):
        text = f"δ {_delta(work.deltas[1].item())}"
        marks.append(Labels(COLUMNS[2], 0.5, text, "gradient", 11, dx=2, dy=-52, bold=True))
    return marks


def _parameter_labels(lab: "Backprop", state: State, radius: int) -> list[Mark]:
    moved, crowded = state.stage == UPDATE, lab.hidden > ROOM_FOR
    values = state.parameters - state.before if moved else state.parameters
    marks: list[Mark] = []
    for weight in weights_of(lab.hidden).values():
        value, picked = values[weight.position], weight == lab.picked
        text = ("+" if moved and value >= 0 else "") + _short(value)
        color = "gradient" if moved else "model" if picked else "ink"
        x, y = COLUMNS[1], _heights(lab.hidden)[1][(weight.source or 0) if weight.depth else weight.unit]
        if weight.source is None and weight.depth:
            label = Labels(COLUMNS[2], 0.5, f"bias {text}", dx=2, dy=-36)
        elif weight.source is None:
            label = Labels(x, y, f"b {text}", dy=-23) if crowded else Labels(x, y, f"bias {text}", dy=-30)
        elif weight.depth:
            label = Labels(x, y, text, align="left", dx=radius + 10, dy=11)
        else:
            side = 1 - 2 * weight.source
            label = Labels(x, y + side * PORT, text, align="right", dx=-radius - 10, dy=9 * side)
        marks.append(label._replace(color=color, size=12.5 if picked else 11, bold=picked))
    return marks


def _short(value: float) -> str:
    return number(value, 2) if abs(value) >= 10 else f"{value:z.2f}".replace("-", "−")


def _delta(value: float) -> str:
    return number(value, 1 if abs(value) < 1e-3 else 2)
