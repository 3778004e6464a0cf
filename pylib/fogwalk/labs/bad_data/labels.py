"""Wrong labels: the model's answer for every size of spot, between the labels that it was given."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fogwalk.data.flawed import LARGEST_SPOT, RISKY_FROM
from fogwalk.labs.shared.yes_or_no import State
from fogwalk.models.arrays import Array
from fogwalk.scene import (
    Axis,
    Block,
    Handles,
    Labels,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Steps,
    band,
    boxes,
    number,
    percent,
)  # fmt: skip

if TYPE_CHECKING:
    from .lab import BadData

LANES = 5  # in which labels are stacked, so that they do not hide one another


class Scores(NamedTuple):
    by_labels: float  # held-out accuracy, marked by the same labeller
    by_truth: float
    middle: float  # the size halfway along the range
    chance: float  # the model's, that a spot of that size is risky

    @property
    def sureness(self) -> str:
        """The chance that the model gives its own answer, never rounded up to certainty."""
        sure = max(self.chance, 1 - self.chance)
        return "over 99%" if sure > 0.99 else percent(sure)


def scores(lab: "BadData", state: State) -> Scores:
    held, middle = lab.mislabelled.held, sum(lab.wrong_range) / 2
    guesses = _chances(lab, state, held.size) > 0.5
    by_labels, by_truth = (lab.metrics.accuracy(answers, guesses) for answers in (held.label, held.risky))
    return Scores(by_labels, by_truth, middle, float(_chances(lab, state, np.array([middle]))[0]))


def scene(lab: "BadData", state: State) -> Scene:
    train, scored = lab.mislabelled.train, scores(lab, state)
    sizes = np.linspace(0, LARGEST_SPOT, 181)
    curve = 100 * _chances(lab, state, sizes)
    lane = 5 + 2.6 * (np.arange(len(train.size)) % LANES)
    y, wrong = np.where(train.label, 100 + lane, -lane), train.label != train.risky
    risky, harmless = train.label & ~wrong, ~train.label & ~wrong
    answer = "risky" if scored.chance > 0.5 else "harmless"
    at, lift = (min(max(scored.middle, 2), 10), 100 * scored.chance), -44 if scored.chance > 0.7 else 26
    marks: list[Mark] = [
        band(sizes, curve, 100.0 * (sizes > RISKY_FROM), color="error", alpha=0.1),
        Points(train.size[risky], y[risky], "red", "triangle", 2.6, label="risky"),
        Points(train.size[harmless], y[harmless], "blue", size=2.6, label="harmless"),
        Points(train.size[wrong], y[wrong], "error", "cross", 3.2, label=f"{int(wrong.sum())} wrong labels"),
        Line([0, RISKY_FROM, RISKY_FROM, LARGEST_SPOT], [0, 0, 100, 100], "muted", 1.5, dashed=True, label="the truth"),
        Line(sizes, curve, "model", 3, label="the model"),
        Points(scored.middle, 100 * scored.chance, "model", size=5.5),
        Labels(*at, f"“{answer}”", "ink", 14, dy=lift + 17, bold=True),
        Labels(*at, f"{scored.sureness} sure", "ink", 13, dy=lift, bold=True),
    ]
    if lab.wrong == "range":
        marks.insert(0, boxes(lab.low, -20, lab.high, 120, color="muted", alpha=0.07, outline=True))
        marks.append(Handles("end", [lab.low, lab.high], 110, "an end of the wrong labels", "ink", step=(0.2, 0)))
    x = Axis("size of the spot (mm)", 0, LARGEST_SPOT)
    up = Axis("the model's chance of risky (%)", -20, 120, ticks=tuple((at, str(at)) for at in range(0, 101, 25)))
    description = f"At {number(scored.middle)} mm the model says {answer}, and is {scored.sureness} sure."
    panel = Panel("spots", f"{len(y)} labelled skin spots (generated)", x, up, marks, description, aspect=0.9)
    readouts = [
        Readout("by labels", percent(scored.by_labels), "held"),
        Readout("by truth", percent(scored.by_truth), "test"),
    ]
    return Scene([panel], readouts)


def details(lab: "BadData", state: State) -> list[Block]:
    train, scored = lab.mislabelled.train, scores(lab, state)
    nearest = np.argsort(np.abs(train.size - scored.middle), kind="stable")[:50]
    risky, count = int(train.label[nearest].sum()), len(lab.mislabelled.held.size)
    copied = [
        ("The labels", f"{risky} of the {len(nearest)} nearest spots say risky = {percent(risky / len(nearest))}"),
        ("The model", f"chance of risky = {percent(scored.chance)}"),
    ]
    marked = [
        (name, f"{round(score * count)} right ÷ {count} = {percent(score, 1)}")
        for name, score in (("By labels", scored.by_labels), ("By truth", scored.by_truth))
    ]
    return [Steps(f"At {number(scored.middle)} mm", copied), Steps("The held-out spots, marked two ways", marked)]


def _chances(lab: "BadData", state: State, sizes: Array) -> Array:
    return lab.chances(state, lab.mislabelled.scaler.apply(sizes)[:, None])
