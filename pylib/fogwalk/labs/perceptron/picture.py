"""The points and the line, the updates tip to tail, and their count against the bound."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.labs import History
from fogwalk.scene import (
    CLASS_COLORS,
    CLASS_SHAPES,
    Axis,
    Handles,
    Labels,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Segments,
    boxes,
    number,
    plural,
)
from fogwalk.scene.axes import round_up

from . import boundary, working
from .state import State

if TYPE_CHECKING:
    from .lab import Perceptron


def scene(lab: "Perceptron", state: State, history: History) -> Scene:
    stage = [_plane_panel(lab, state, history), _weights_panel(lab, state), _bound_panel(lab, state)]
    readouts = [
        Readout("updates", f"{state.updates:,}", "gradient"),
        Readout("bias b", number(state.weights[-1]), "model"),
    ]
    row = lab.stepped_to(state)
    return Scene(stage, readouts, [] if row is None else [working.steps(lab, state.before, row, "")])


def _plane_panel(lab: "Perceptron", state: State, history: History) -> Panel:
    x1, x2 = lab.rows.T[:2]
    extent, weights = lab.extent, state.weights
    wrong = lab.mistakes(weights)
    marks: list[Mark] = [Points(0, 0, "muted", "plus", 3)]
    if weights.any():
        marks += boundary.regions(weights, extent)
        if len(state.path) > 1 and (earlier := state.before if state.corrected else state.path[0]).any():
            marks.append(boundary.line(earlier, extent)._replace(color="muted", width=1.2, dashed=True, label="before"))
        marks.append(boundary.line(weights, extent))
    if lab.is_stuck(history) and not lab.product:
        marks += _proof(lab)
    for color, shape, members in zip(CLASS_COLORS, CLASS_SHAPES, (lab.y < 0, lab.y > 0), strict=False):
        marks.append(Points(x1[members], x2[members], color, shape, 4.5, label=color))
    if weights.any():
        marks.append(Points(x1[wrong], x2[wrong], "error", size=9, hollow=True, label="wrong"))
        marks += boundary.normal(weights, extent)
    marks += _spotlight(lab, state)
    marks.append(Handles("point", x1, x2, "point", "ink", ring=False, removable=True, step=(0.25, 0.25)))
    result = f"The boundary gets {wrong.sum()} wrong." if weights.any() else "The weights are 0: there is no line yet."
    description = (
        f"{plural(int(np.sum(lab.y < 0)), 'red triangle')} and {plural(int(np.sum(lab.y > 0)), 'blue circle')}."
    )
    return Panel(
        "plane",
        "Which side is each point on?",
        Axis("x₁", -extent, extent),
        Axis("x₂", -extent, extent),
        marks,
        f"{description} {result}",
        shape=1,
        weight=1.25,
        aspect=1,
        touch="tap",
    )


def _spotlight(lab: "Perceptron", state: State) -> list[Mark]:
    """The point just stepped to or, before any training, the one that comes first."""
    if not lab.has_both_colours:
        return [Labels(0, 0.88 * lab.extent, "Tap to add a point", "muted", 13)]
    row = lab.stepped_to(state) if state.updates else lab.next_mistake(state)
    if row is None:
        return []
    x1, x2 = lab.rows[row, :2]
    marks: list[Mark] = [Points(x1, x2, "gradient", size=12, hollow=True)]
    if state.corrected or not state.updates:
        # A red point is subtracted, so its arrow runs the other way.
        (from1, from2), (to1, to2) = ((0, 0), (x1, x2))[:: int(lab.y[row])]
        name = "update" if state.updates else "first update"
        marks.append(Segments(from1, from2, to1, to2, "gradient", 2, not state.updates, arrow=True, label=name))
    if not state.updates:
        height = -0.9 * lab.extent * (1 if lab.rows[:, 1].mean() >= 0 else -1)
        marks.append(Labels(0, height, "No line until the first mistake", "model", 13, bold=True))
    return marks


def _proof(lab: "Perceptron") -> list[Mark]:
    """A few red points and a few blue ones whose outlines meet."""
    rows = lab.separation.tightest
    outlines = [lab.rows[rows[lab.y[rows] == label]] for label in (-1, 1)]
    closed = [np.vstack([corners, corners[:1]]) for corners in outlines]
    return [Line(path[:, 0], path[:, 1], color, 2.5) for path, color in zip(closed, CLASS_COLORS, strict=False)]


def _weights_panel(lab: "Perceptron", state: State) -> Panel:
    # With the third feature, its weight is the one to watch.
    up, up_name = (2, "w₃, for x₁ × x₂") if lab.product else (1, "w₂")
    path = state.path[:, (0, up)]
    now, tails, tips = path[-1], path[:-1], path[1:]
    reach = float(np.abs(path).max())
    marks: list[Mark] = []
    if len(path) > 1:
        before = path[-2] if state.corrected else path[0]
        alpha = np.append(np.full(len(tips) - 1, 0.3), 1) if state.corrected else 0.85
        if before.any():
            marks.append(Segments(0, 0, before[0], before[1], "muted", 1.5, True, arrow=True, label="before"))
        marks.append(
            Segments(
                tails[:, 0], tails[:, 1], tips[:, 0], tips[:, 1], "gradient", 2, arrow=True, alpha=alpha, label="update"
            )
        )
    if state.updates:
        marks.append(Segments(0, 0, now[0], now[1], "model", 3, arrow=True, label="w"))
    elif lab.has_both_colours and (row := lab.next_mistake(state)) is not None:
        first = lab.perceptron.correct(state.weights, lab.inputs[row], lab.y[row], lab.lr)[[0, up]]
        reach = float(np.abs(first).max())
        marks.append(Segments(0, 0, first[0], first[1], "gradient", 2, True, arrow=True, label="first update"))
        marks.append(Labels(0, 0, "w starts at 0", "model", 13, dy=-16 if first[1] > 0 else 16, bold=True))
    marks.append(Points(0, 0, "model", size=4))
    # In units of the rate, so that another rate draws the same picture with other numbers on it.
    limit = lab.lr * round_up(max(1.05 * reach / lab.lr, 5))
    description = (
        f"{plural(len(tips), 'update')} in the latest epoch, laid tip to tail, "
        f"end at the weights ({number(now[0])}, {number(now[1])})."
    )
    axes = Axis("w₁", -limit, limit), Axis(up_name, -limit, limit)
    return Panel("weights", "This epoch’s updates, tip to tail", *axes, marks, description, shape=1, aspect=1.2)


def _bound_panel(lab: "Perceptron", state: State) -> Panel:
    updates, bound, floor = state.updates, lab.bound, 0.8
    top = 10.0 ** max(4, int(np.log10(max(updates, bound or 1) * 8)) + 1)
    marks: list[Mark] = [
        boxes(0.25, floor, 0.75, max(updates, floor), color="gradient", alpha=0.75, label="so far"),
    ]
    if bound and lab.is_steady(state):
        marks.insert(0, boxes(0.25, floor, 0.75, bound, color="muted", alpha=0.15))
        marks.append(Segments(0, bound, 1, bound, "ink", 2))
        marks.append(Labels(0.5, bound, "at most", "ink", dy=26))
        marks.append(Labels(0.5, bound, f"{bound:,}" if bound < 1e7 else number(bound), "ink", 13, dy=11, bold=True))
        promise = f"The bound is {bound:,}."
    else:
        words = ("Reset for", "a bound") if bound else ("no", "bound")
        marks += [Labels(0.5, top, word, "muted", dy=-14 - 15 * line) for line, word in enumerate(words)]
        promise = "The bound needs a fresh start." if bound else "There is no bound."
    if updates and not (bound and updates <= bound < 2 * updates):  # where it would sit on the bound's own line
        marks.append(Labels(0.5, updates, f"{updates:,}", "gradient", 13, dy=10, bold=True))
    axes = Axis("", 0, 1, ticks=()), Axis("updates (log scale)", floor, top, log=True)
    return Panel(
        "bound", "The bound", *axes, marks, f"{plural(updates, 'update')} so far. {promise}", weight=0.5, aspect=1.7
    )
