"""Payments laid out by the model's suspicion. The threshold cuts them into the four cells of a confusion matrix."""

import math

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import (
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
    percent,
    plural,
)  # fmt: skip

from .tally import Tally

LOW, HIGH = -10.0, 7.5  # in log-odds, which spreads out the chances near 0 and 1
BINS = 70
FLOOR, CEILING = -0.84, 1.2
GOLDEN = (5**0.5 - 1) / 2  # its multiples scatter evenly


def place(chances: Array | float) -> Array:
    """Where chances lie along the axis. Those beyond its ends are drawn at the ends."""
    safe = np.clip(chances, 1e-9, 1 - 1e-9)
    return np.asarray(np.clip(np.log(safe / (1 - safe)), LOW, HIGH))


def threshold_at(x: float) -> float:
    """The threshold, in per cent, for a place on the axis."""
    if x > HIGH - 0.3:
        return 100
    chance = 100 / (1 + math.exp(-max(x, LOW)))
    return round(chance, 1) if chance > 90 else float(f"{chance:.2g}")


def scene(tally: Tally, threshold: float) -> Scene:
    readouts = [Readout("caught", f"{tally.caught:,} of {len(tally.frauds):,}", "red")]
    return Scene([_payments_panel(tally, threshold), _scores_panel(tally)], readouts)


def _payments_panel(tally: Tally, threshold: float) -> Panel:
    cut = float(place(threshold / 100))
    counts, edges = np.histogram(place(tally.legitimate), BINS, (LOW, HIGH))
    tallest = 1000 * math.ceil(counts.max() / 1000)
    filled = counts > 0
    heights = np.sqrt(counts[filled] / tallest)  # square roots, so that the thin tail shows
    count = len(tally.frauds)
    depths = -0.07 - 0.5 * (np.arange(count) * GOLDEN % 1)
    marks: list[Mark] = [
        boxes(edges[:-1][filled] + 0.015, 0, edges[1:][filled] - 0.015, heights, color="blue", alpha=0.7,
              label=f"{len(tally.legitimate):,} legitimate"),
        Points(place(tally.frauds), depths, "red", "triangle", 3.8 if count <= 250 else 2.4, label=f"{count:,} frauds"),
        boxes([cut, LOW], [0, FLOOR], [HIGH, cut], [CEILING, 0], color="error", alpha=0.07, label="mistakes"),
        Line([LOW, HIGH], [0, 0], "muted", 1),
        Line([cut, cut], [FLOOR, CEILING], "model", 2.5, label=f"alarm above {number(threshold)}%"),
        *_cell(LOW, 1.1, tally.passed, "passed", "ink"),
        *_cell(HIGH, 1.1, tally.false_alarms, "false alarm" if tally.false_alarms == 1 else "false alarms", "error"),
        *_cell(LOW, -0.64, tally.missed, "missed", "error"),
        *_cell(HIGH, -0.64, tally.caught, "caught", "ink"),
        Handles("threshold", cut, 0, "the threshold", step=(0.25, 0)),
    ]  # fmt: skip
    chances = tuple((float(place(each / 100)), f"{each:g}%") for each in (0.01, 0.1, 1, 10, 50, 90, 99))
    levels = tuple((math.sqrt(each / tallest), f"{each:,}") for each in (0, 100, 500, tallest))
    description = (
        f"Held-out payments by the model's chance of fraud. With the alarm above {number(threshold)}%, "
        f"{tally.caught} frauds are caught and {tally.missed} missed, with {plural(tally.false_alarms, 'false alarm')}."
    )
    return Panel(
        "payments", f"{tally.total:,} held-out payments (generated)",
        Axis("the model's chance of fraud", LOW, HIGH, ticks=chances), Axis("payments", FLOOR, CEILING, ticks=levels),
        marks, description, weight=2.1, aspect=0.95, touch="tap",
    )  # fmt: skip


def _cell(x: float, y: float, count: int, name: str, color: str) -> list[Mark]:
    align, dx = ("left", 8) if x == LOW else ("right", -8)
    return [
        Labels(x, y, f"{count:,}", color, 19, align, dx, bold=True),
        Labels(x, y, name, color, 12, align, dx, dy=-17),
    ]


def _scores_panel(tally: Tally) -> Panel:
    scores = (tally.accuracy, tally.recall, tally.precision)
    shown = [percent(score, 1) if score is not None else "none" for score in scores]
    meanings = (
        f"{tally.passed + tally.caught:,} of {tally.total:,} answers are right",
        f"{tally.caught:,} of {len(tally.frauds):,} frauds are caught",
        f"{tally.caught:,} of {tally.alarms:,} alarms are real" if tally.alarms else "the alarm never rings",
    )
    rows = np.array([2.5, 1.5, 0.5])
    marks: list[Mark] = [
        boxes(0, rows - 0.11, 1, rows + 0.11, color="faint", alpha=1),
        boxes(0, rows - 0.11, [score or 0 for score in scores], rows + 0.11, color="held", alpha=0.85),
        Segments(tally.baseline, 2.35, tally.baseline, 2.65, "ink", 2,
                 label=f"always “legitimate”: {percent(tally.baseline, 1)}"),
        Labels(0, rows + 0.11, ("Accuracy", "Recall", "Precision"), size=14, align="left", dy=16, bold=True),
        Labels(1, rows + 0.11, shown, "held", 19, "right", dy=17, bold=True),
        Labels(0, rows - 0.11, meanings, "muted", 12, "left", dy=-13),
    ]  # fmt: skip
    description = "Accuracy {}, recall {}, precision {}.".format(*shown)
    x, y = Axis("", -0.02, 1.02, ticks=()), Axis("", 0, 3, ticks=())
    return Panel("scores", "Three scores for one model", x, y, marks, description, aspect=1.15)
