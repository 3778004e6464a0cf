"""Drift: mail flows past a model that learned from three months of it."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fogwalk.data.flawed import MONTHS
from fogwalk.labs.shared.yes_or_no import State
from fogwalk.models.arrays import Array
from fogwalk.scene import (
    Axis,
    Block,
    Handles,
    Images,
    Labels,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Table,
    band,
    boxes,
    percent,
)  # fmt: skip

from .cases import EACH_MONTH, WINDOW

if TYPE_CHECKING:
    from .lab import BadData

TIME = Axis("month", 0, MONTHS, ticks=tuple((month, str(month)) for month in range(0, MONTHS + 1, 6)))
MISTAKES = Axis("spelling mistakes per 1,000 words", 0, 35)
DRAWN = 7  # one message in this many; it is odd, because spam and wanted mail alternate


class Scores(NamedTuple):
    right: Array  # for each held-out message so far
    accuracy: Array  # for each month so far
    confidence: Array  # the average chance that the model gives its own answer
    caught: Array  # the share of spam


def scores(lab: "BadData", state: State) -> Scores:
    held, so_far = lab.drifting.held, slice(lab.now * EACH_MONTH)
    chances, spam = _chances(lab, state, held.mistakes[so_far]), held.spam[so_far] == 1
    right = (chances > 0.5) == spam
    monthly = (
        each.reshape(lab.now, -1).mean(axis=1) for each in (right, np.maximum(chances, 1 - chances), right[spam])
    )
    return Scores(right, *monthly)


def scene(lab: "BadData", state: State) -> Scene:
    scored = scores(lab, state)
    readouts = [
        Readout("right now", percent(scored.accuracy[-1]), "test"),
        Readout("how sure", percent(scored.confidence[-1]), "model"),
    ]
    return Scene([_mail_panel(lab, state, scored), _score_panel(lab, scored)], readouts)


def details(lab: "BadData", state: State) -> list[Block]:
    scored = scores(lab, state)
    rows = [
        (str(month), *(percent(each[month - 1]) for each in (scored.accuracy, scored.caught, scored.confidence)))
        for month in (*range(lab.since + WINDOW, lab.now, 6), lab.now)
    ]
    header = ("month", "accuracy", "spam caught", "confidence")
    return [Table(f"The same weights, on {EACH_MONTH} new messages a month", header, rows, len(rows) - 1)]


def _mail_panel(lab: "BadData", state: State, scored: Scores) -> Panel:
    drawn = slice(0, len(scored.right), DRAWN)
    x, y, spam = (column[drawn] for column in lab.drifting.held)
    right, spam = scored.right[drawn], spam == 1
    levels = np.linspace(MISTAKES.low, MISTAKES.high, 141)
    chances = _chances(lab, state, levels)
    edge = levels[np.flatnonzero(np.diff(chances > 0.5))] + (levels[1] - levels[0]) / 2
    marks: list[Mark] = [
        Images((1 - 2 * chances)[:, None], lab.since, MISTAKES.low, MONTHS, MISTAKES.high, limits=(-2.5, 2.5)),
        boxes(
            lab.since, 0, lab.since + WINDOW, MISTAKES.high, color="train", alpha=0.08, outline=True, label="trained on"
        ),
        Points(x[spam], y[spam], "red", "triangle", 2.8, label="spam"),
        Points(x[~spam], y[~spam], "blue", size=2.8, label="wanted"),
        *(Line([lab.since, MONTHS], [level, level], "model", 2.5, label="the model's line") for level in edge),
        Line([lab.now, lab.now], [0, MISTAKES.high], "test", 2),
        Handles("now", lab.now, 3, "the month now", "test", step=(1, 0)),
    ]
    if lab.now <= MONTHS / 2:
        marks.append(Labels(lab.now, 3, "drag time forward →", "test", 13, "left", dx=16, bold=True))
    description = f"Mail up to month {lab.now}. The model puts {percent(float(right.mean()))} of it on the right side."
    title = "A spam filter's mail (generated)"
    return Panel("mail", title, TIME, MISTAKES, marks, description, weight=1.7, aspect=1, touch="tap")


def _score_panel(lab: "BadData", scored: Scores) -> Panel:
    months = np.arange(lab.since, lab.now) + 1
    accuracy, confidence = (100 * each[lab.since :] for each in (scored.accuracy, scored.confidence))
    marks: list[Mark] = [
        band(months, np.minimum(accuracy, confidence), confidence, color="error", alpha=0.12),
        Line(months, accuracy, "test", 2.5, label="how often right"),
        Line(months, confidence, "model", 2, dashed=True, label="how sure"),
        Points(lab.now, confidence[-1], "model"),
        Points(lab.now, accuracy[-1], "test"),
    ]
    description = f"In month {lab.now} the model is {accuracy[-1]:.0f}% right, and {confidence[-1]:.0f}% sure."
    return Panel(
        "months", "Month by month", TIME, Axis("per cent", 0, 100), marks, description, aspect=1.4, touch="tap"
    )


def _chances(lab: "BadData", state: State, mistakes: Array) -> Array:
    return lab.chances(state, lab.drifting.scaler.apply(mistakes)[:, None])
