"""A picture of each leak: the path by which the answers get in."""

import math
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.data.patients import CHART, SECOND_BILL
from fogwalk.labs.shared.yes_or_no import State
from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Handles, Labels, Line, Mark, Panel, Points, Segments, boxes, number

from .studies import HELD_SHARE, Copies

if TYPE_CHECKING:
    from .lab import Leakage

WEIGHT = 1.9
WALL = 0.645  # between the two piles of rows
CHART_ROWS = len(CHART) + 1


def copies(lab: "Leakage", state: State) -> Panel:
    """Two piles of rows, with a thread from each held-out row to a copy of it in training."""
    study = lab.copied
    patient, held = np.concatenate([study.held_patient, study.train_patient]), len(study.held_patient)
    x, y = _seats(study)
    twin = np.full(patient.max() + 1, -1)
    twin[study.train_patient] = np.arange(held, len(patient))
    leaked = np.flatnonzero(twin[study.held_patient] >= 0)
    twins = twin[study.held_patient[leaked]]
    wrong = (lab.chances(state, lab.plan.held.inputs) > 0.5) != lab.plan.held.targets[:, 0]
    traced = np.flatnonzero(patient == patient[lab.row % len(patient)])
    size = 3.2 if lab.copies <= 3 else 2.5
    marks: list[Mark] = [
        Segments(x[leaked], y[leaked], x[twins], y[twins], "muted", 1, alpha=np.full(len(leaked), 0.17)),
        Line([WALL, WALL], [0, 1], "ink", 2),
        Points(x[held:], y[held:], "train", "square", size - 0.5, alpha=0.75),
        Points(x[:held][~wrong], y[:held][~wrong], "held", size=size + 0.3, label="right"),
        Points(x[:held][wrong], y[:held][wrong], "error", "cross", size + 1.6, label="wrong"),
        Line(x[traced], y[traced], "ink", 2, label="same patient (tap any row)"),
        Points(x[traced], y[traced], "ink", size=7.5, hollow=True),
        Labels(0.3, 1.04, f"{len(patient) - held} training rows", "train", 13, bold=True),
        Labels(0.84, 1.04, f"{held} held out", "held", 13, bold=True),
    ]
    summary = f"{len(leaked)} of the {held} held-out rows have a copy in training"
    title = "Split by patient (generated records)" if lab.fixed else "Split row by row (generated records)"
    across, up = Axis(summary, 0, 1, ticks=()), Axis("", 0, 1.08, ticks=())
    return Panel("leak", title, across, up, marks, f"{summary}.", weight=WEIGHT, aspect=1, touch="tap")


def row_nearest(study: Copies, x: float, y: float) -> int:
    across, up = _seats(study)
    return int(np.hypot(across - x, up - y).argmin())


def _seats(study: Copies) -> tuple[Array, Array]:
    """Where each row is drawn, the held-out ones first."""
    lines = math.ceil(math.sqrt(len(study.train_patient) * 0.85))
    xs, ys = [], []
    for count, left, right in ((len(study.held_patient), 0.71, 0.98), (len(study.train_patient), 0.02, 0.58)):
        # Starting from the middle line puts the row that is traced at first in plain view.
        column, line = np.divmod((np.arange(count) + lines // 2) % count, lines)
        xs.append(left + (right - left) * column / column.max())
        ys.append(0.97 - 0.94 * line / (lines - 1))
    return np.concatenate(xs), np.concatenate(ys)


def future(lab: "Leakage", state: State) -> Panel:
    """Each column as an arrow from the day it is filled in to the day of the prediction, as thick as its weight."""
    weights, fair = state.parameters[:-1], len(CHART)
    rows = CHART_ROWS - 0.7 - np.arange(CHART_ROWS)
    days, widths = np.array([column.day for column in CHART]), 1 + 5 * np.minimum(np.abs(weights), 2.6)
    names = [f"{column.name} × {number(round(weight, 2))}" for column, weight in zip(CHART, weights, strict=False)]
    bill, last = SECOND_BILL, rows[-1]
    marks: list[Mark] = [
        boxes(0, 0, 26, CHART_ROWS, color="muted", alpha=0.1),
        Labels(13, CHART_ROWS - 0.35, "not known yet", "muted", 13, bold=True),
        Line([0, 0], [0, CHART_ROWS], "ink", 2, label="the prediction is needed"),
        Segments(days, rows[:fair], -0.3, rows[:fair], "model", widths[:fair], arrow=True, label="thickness: weight"),
        Points(days, rows[:fair], "ink", "square", 5.5, label="filled in"),
        Labels(0, rows[:fair], names, align="right", dx=-8, dy=18),
    ]
    if lab.fixed:
        marks.append(Points(bill.day, last, "muted", "square", 5.5, hollow=True))
        note, hint, color = "left out", "tap to put it back", "muted"
    else:
        marks.append(Segments(bill.day, last, 0.3, last, "error", widths[-1], arrow=True))
        marks.append(Points(bill.day, last, "ink", "square", 7))
        note, hint, color = f"× {number(round(weights[-1], 2))}", "tap to leave it out", "error"
    marks.append(Labels(0, last, f"second bill {note}", color, align="left", dx=8, dy=26, bold=True))
    marks.append(Labels(0, last, hint, "muted", align="left", dx=8, dy=42))
    description = (
        f"Weights of columns known in time: {', '.join(names)}. Known {bill.day} days later: second bill {note}."
    )
    x, y = Axis("days after the patient goes home", -26, 26), Axis("", 0, CHART_ROWS, ticks=())
    title = "When each column is filled in (generated)"
    return Panel("leak", title, x, y, marks, description, weight=WEIGHT, aspect=0.9, touch="tap")


def column_at(y: float) -> int:
    return int(max(CHART_ROWS - y, 0))


def choosing(lab: "Leakage", state: State) -> Panel:
    """Every gene by its link with the outcome in each pile of rows, and the cut that keeps the strongest."""
    study = lab.screened
    x, y, chosen = study.train_link, study.held_link, study.chosen
    held_say = 0 if lab.fixed else HELD_SHARE
    # A link over all rows is close to the weighted average of those in the two piles.
    ends = np.array([-0.7, 0, 0.7])
    cuts = [(side * study.strength[chosen[-1]] - held_say * ends) / (1 - held_say) for side in (1, -1)]
    sizes = 3 + 4.5 * np.minimum(np.abs(state.parameters[:-1]), 1.3)
    agree = int(np.sum(x[chosen] * y[chosen] > 0))
    marks: list[Mark] = [
        boxes([0, -1], [0, -1], [1, 0], [1, 0], color="held", alpha=0.08, label="the two agree"),
        Points(x, y, "muted", size=1.9, alpha=0.5, label="gene"),
        *(Line(cut, ends, "ink", 1.3, dashed=True, label="the cut") for cut in cuts),
        Points(x[chosen], y[chosen], "model", "diamond", sizes, label="kept (size: weight)"),
        Labels(-0.5, 0.58, f"{agree} of {len(chosen)} kept agree", "model", 13, "left", dx=8, bold=True),
        Handles("cut", min(cuts[0][1], 0.5), 0, "the cut", "ink", step=(0.01, 0)),
    ]
    title = f"{lab.genes:,} generated genes, chosen on {'training' if lab.fixed else 'all'} rows"
    description = f"{agree} of the {len(chosen)} genes kept point the same way in training and held-out rows."
    across, up = Axis("link with the outcome in training rows", -0.5, 0.5), Axis("link in held-out rows", -0.65, 0.65)
    return Panel("leak", title, across, up, marks, description, weight=WEIGHT, aspect=0.95)


def link_at(lab: "Leakage", x: float, y: float) -> float:
    """The strength of link that a gene at this place would be judged by."""
    return abs(x if lab.fixed else (1 - HELD_SHARE) * x + HELD_SHARE * y)


def scaling(lab: "Leakage", state: State) -> Panel:
    """Each column's average and spread, measured with and without the held-out rows."""
    study = lab.charts
    rows = len(CHART) - 0.65 - np.arange(len(CHART))
    marks: list[Mark] = []
    ways = ((study.from_training, "train", "training rows", 0.07), (study.from_all, "held", "all rows", -0.07))
    for (scaler, color, name, lift), used in zip(ways, (lab.fixed, not lab.fixed), strict=True):
        low, mean, high = (study.from_training.apply(scaler.mean + side * scaler.spread) for side in (-1, 0, 1))
        marks.append(Segments(low, rows + lift, high, rows + lift, color, 5, label=name + " (used)" * used))
        marks.append(Points(mean, rows + lift, color, "diamond", 5.5))
    means = zip(CHART, study.from_training.mean, study.from_all.mean, strict=True)
    names = [f"{column.name}: {fair:.1f} or {leaky:.1f}" for column, fair, leaky in means]
    marks.append(Labels(0, rows, names, dy=21))
    x, y = Axis("average ± spread, in standard deviations", -1.4, 1.4), Axis("", 0, len(CHART), ticks=())
    description = f"Averages from training rows or from all rows: {'; '.join(names)}."
    return Panel(
        "leak", "All that scaling learns (generated records)", x, y, marks, description, weight=WEIGHT, aspect=1
    )
