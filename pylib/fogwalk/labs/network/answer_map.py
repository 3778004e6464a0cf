"""The examples, over the network's answer at every place. A unit in focus is enlarged here instead."""

from functools import cache

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.plane import FEATURES
from fogwalk.scene import CLASS_COLORS, CLASS_SHAPES, Axis, Images, Mark, Panel, Points, number, plural

from .chart import Chart, shorten, within_one
from .diagram import feature_pictures
from .learner import Learner
from .parts import code_of, in_focus, unit_name
from .state import State

FINE = 96  # cells along a side, where edges between colours must look smooth


def answer_map(lab: Learner, state: State, chart: Chart, pictures: list[Array]) -> Panel:
    problem, focus = lab.problem, in_focus(lab)
    if focus and focus.source is None:
        if focus.depth < 0:
            picture = feature_pictures(lab.plane, chart.side)[focus.unit]
            title = f"The input {list(FEATURES.values())[focus.unit].label}: tap to switch it on or off"
        else:
            picture = within_one(pictures[focus.depth][focus.unit][None])
            name = shorten(unit_name(lab, focus.depth, focus.unit), 30)
            bias = number(float(state.parameters[code_of(lab.design.sizes, focus)]))
            title = f"Enlarged: {name} (bias {bias})"
        field = _spread(picture, chart.x, chart.y)
    else:
        sliced = problem.source and len(problem.input_names) > 2
        title = "Its answer, with other inputs at average" if sliced else "Its answer at every point"
        field = answer_field(lab, pictures[-1], chart.x, chart.y)
    parts = ("training", "validation") if lab.held_out else ("training",)
    marks = [field, *(mark for part in parts for mark in dots(lab, part, chart.places[problem.sample(part)]))]
    shown = problem.sample("training").stop
    count = (
        f"{shown:,} of {problem.train_count:,} training rows"
        if shown < problem.train_count
        else plural(shown, "training point")
    )
    x = chart.x._replace(label=f"{chart.x.label}; {shown:,} rows shown") if shown < problem.train_count else chart.x
    touch = "draw" if lab.brush != "off" and not problem.source else ""
    description = f"{title}, by {chart.x.label} and {chart.y.label}, under {count}."
    return Panel("map", title, x, chart.y, marks, description, shape=1, aspect=0.94, touch=touch)


def answer_field(lab: Learner, outputs: Array, x: Axis, y: Axis) -> Images:
    """`outputs` is (outputs, side, side)."""
    if lab.hard or len(outputs) > 1 or outputs.shape[-1] < 32:
        stretch = _stretch(outputs.shape[-1], FINE if len(outputs) < 5 else 64)
        outputs = stretch @ outputs @ stretch.T
    if len(outputs) > 1:
        sureness = 1.0 if lab.hard else (outputs.max(axis=0) - 1 / len(outputs)) / (1 - 1 / len(outputs))
        return _spread(outputs.argmax(axis=0) + 0.08 + 0.84 * sureness, x, y)._replace(ramp="classes", limits=(0, 10))
    field = _spread(np.sign(outputs) if lab.hard else outputs, x, y)
    return field._replace(limits=(-2, 2)) if lab.problem.source and not (lab.problem.classes or lab.hard) else field


def dots(lab: Learner, part: str, places: Array) -> list[Mark]:
    """The plotted rows of one part, by class or by the sign and size of their value."""
    problem = lab.problem
    y = problem.y[problem.sample(part)]
    hollow = part != "training"
    if problem.classes:
        names, groups, size = problem.classes, y, np.full(len(y), 3.0 if len(y) > 60 else 4.5)
    else:
        names = ("below average", "above") if problem.source else ("0 or below", "above 0")
        groups, size = y > 0, 1.5 + 2.5 * np.minimum(np.abs(y) / (2 if problem.source else 1), 1)
    marks: list[Mark] = []
    for index, name in enumerate(names):
        at = groups == index
        label = "" if hollow else shorten(name.removeprefix("class ") if len(names) > 4 else name, 16)
        across, up = places[at].T
        marks.append(Points(across, up, CLASS_COLORS[index], CLASS_SHAPES[index], size[at], hollow, label=label))
    return [*marks, Points([], [], "muted", hollow=True, label=part)] if hollow else marks


def _spread(values: Array, x: Axis, y: Axis) -> Images:
    return Images(values, x.low, y.low, x.high, y.high)


@cache
def _stretch(coarse: int, fine: int) -> Array:
    """A matrix that fills in values between the centres of cells along straight lines."""
    at = (np.arange(fine) + 0.5) * coarse / fine - 0.5
    return np.asarray(np.maximum(1 - np.abs(at.clip(0, coarse - 1)[:, None] - np.arange(coarse)), 0))
