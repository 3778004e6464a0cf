"""The rare group: who the model trained on, beside a crowd of held-out patients that can be sorted by group."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fogwalk.labs.shared.yes_or_no import State
from fogwalk.models.arrays import Array
from fogwalk.scene import (
    Axis,
    Block,
    Handles,
    Labels,
    Line,
    Mark,
    Note,
    Panel,
    Points,
    Readout,
    Scene,
    Steps,
    boxes,
    percent,
)

from .cases import HELD_PATIENTS, HELD_SHARE_B, TRAINING_PATIENTS

if TYPE_CHECKING:
    from .lab import BadData

TRAINING_ROW = 20  # patients in each row of the pictures
CROWD_ROW = 40
A_COLOR, B_COLOR = "class9", "class2"


class Scores(NamedTuple):
    right: Array  # for each held-out patient
    everyone: float
    a: float
    b: float


def scores(lab: "BadData", state: State) -> Scores:
    held = lab.groups.held
    guesses = lab.chances(state, held.features) > 0.5
    a, b = (lab.metrics.accuracy(held.ill[rows], guesses[rows]) for rows in (~held.in_b, held.in_b))
    return Scores(guesses == held.ill, lab.metrics.accuracy(held.ill, guesses), a, b)


def scene(lab: "BadData", state: State) -> Scene:
    scored = scores(lab, state)
    readouts = [
        Readout("everyone", percent(scored.everyone), "held"),
        Readout("group B", percent(scored.b) if lab.apart else "?", B_COLOR),
    ]
    return Scene([_training_panel(lab), _crowd_panel(lab, scored)], readouts)


def details(lab: "BadData", state: State) -> list[Block]:
    scored = scores(lab, state)
    a, b = (percent(score, 1) if lab.apart else "?" for score in (scored.a, scored.b))
    lines = [
        ("Group A", f"{a} right, and {percent(1 - HELD_SHARE_B)} of the patients"),
        ("Group B", f"{b} right, and {percent(HELD_SHARE_B)} of the patients"),
        ("Everyone", f"{1 - HELD_SHARE_B:g} × {a} + {HELD_SHARE_B:g} × {b} = {percent(scored.everyone, 1)}"),
    ]
    about = (
        "Each patient has a rash, eight measurements of it, and a group. Half are ill. The illness is equally plain in "
        "both groups, but it shows in the first measurement in group A and in the second in group B."
    )
    return [Steps("The total is a weighted average", lines), Note("How these patients were generated", about)]


def _training_panel(lab: "BadData") -> Panel:
    in_b = lab.groups.train.in_b
    row, x = np.divmod(np.arange(TRAINING_PATIENTS), TRAINING_ROW)
    y, count = (row + 0.5) * 100 * TRAINING_ROW / TRAINING_PATIENTS, int(in_b.sum())
    marks: list[Mark] = [
        Points(x[~in_b], y[~in_b], A_COLOR, "square", 2.8, alpha=0.4, label=f"{len(x) - count} in A"),
        Points(x[in_b], y[in_b], B_COLOR, "circle", 3.8, label=f"{count} in B"),
        Line([-1, TRAINING_ROW + 1], [lab.share, lab.share], B_COLOR, 1.2),
        Handles("share", TRAINING_ROW + 0.6, lab.share, "group B's share", B_COLOR, step=(0, 1)),
    ]
    across, up = Axis("drag the green ring", -1, TRAINING_ROW + 1, ticks=()), Axis("share of patients (%)", 0, 100)
    description = f"{count} of the {len(x)} training patients are from group B."
    return Panel("training", "Who it learns from", across, up, marks, description, aspect=1.25)


def _crowd_panel(lab: "BadData", scored: Scores) -> Panel:
    in_b, right = lab.groups.held.in_b, scored.right
    rows = HELD_PATIENTS // CROWD_ROW
    if lab.apart:
        # Each group in its own block, with its mistakes gathered at the left.
        seats = np.argsort(np.argsort(2 * ~in_b + right, kind="stable"))
        count = int(in_b.sum())
        b_rows, a_rows = 4, rows - 1
        x = np.where(in_b, seats // b_rows, (seats - count) // a_rows)
        y = np.where(in_b, seats % b_rows, (seats - count) % a_rows + b_rows + 3)
        top = a_rows + b_rows + 3
        marks: list[Mark] = [
            boxes(-0.8, -0.8, count / b_rows - 0.2, b_rows - 0.2, color=B_COLOR, alpha=0.1),
            _heading(top + 0.8, f"Group A: {percent(scored.a)} right", "ink"),
            _heading(b_rows + 0.9, f"Group B: {percent(scored.b)} right", B_COLOR),
            Points(x[right & ~in_b], y[right & ~in_b], A_COLOR, "square", 3.6, alpha=0.4, label="right, in A"),
            Points(x[right & in_b], y[right & in_b], B_COLOR, "circle", 3.8, label="right, in B"),
        ]
        description = f"Group A: {percent(scored.a)} right. Group B: {percent(scored.b)} right."
    else:
        y, x = np.divmod(lab.groups.seats, CROWD_ROW)
        top = rows
        marks = [
            _heading(top + 0.8, f"Everyone: {percent(scored.everyone)} right", "held"),
            Points(x[right], y[right], A_COLOR, "square", 3.6, alpha=0.4, label="right"),
        ]
        description = f"{percent(scored.everyone)} of held-out patients are diagnosed rightly."
    marks.append(Points(x[~right], y[~right], "error", "cross", 4.2, label="misdiagnosed"))
    hint = "tap to mix them again" if lab.apart else "tap to sort them by group"
    across, up = Axis(hint, -1, CROWD_ROW, ticks=()), Axis("", -1, top + 1.8, ticks=())
    title = f"{HELD_PATIENTS:,} held-out patients (generated)"
    return Panel("crowd", title, across, up, marks, description, weight=2.3, aspect=0.9, touch="tap")


def _heading(y: float, text: str, color: str) -> Labels:
    return Labels(-0.5, y, text, color, 18, "left", bold=True)
