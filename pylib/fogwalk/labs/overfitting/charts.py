"""Charts by degree: the two errors, the parts of the error, and the coefficients."""

import math
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.scene import Axis, Handles, Labels, Line, Mark, Panel, Points, Segments, band, boxes, number
from fogwalk.scene.axes import round_up

from .state import State

if TYPE_CHECKING:
    from .lab import Overfitting

LOWEST, HIGHEST = 5e-4, 1e4  # a log axis has no place for 0, so errors past these run off the chart


def _degrees(lab: "Overfitting") -> Axis:
    return Axis("degree", -0.6, lab.top + 0.6, whole=True)


def _chooser(state: State, degree: int, height: float) -> list[Mark]:
    return [Handles("degree", degree, height, "the degree shown", step=(1, 0))] if state.presses else []


def errors_panel(lab: "Overfitting", state: State) -> Panel:
    degree, best = lab.degree(state), lab.best_degree(state)
    degrees = np.arange(lab.reached(state) + 1)
    errors = np.array([lab.fit(each)[1:] for each in degrees.tolist()]).T
    training, validation = errors.clip(LOWEST / 1e4, HIGHEST * 1e4)
    top = min(10.0 ** max(1, math.ceil(math.log10(validation.max()))), HIGHEST)
    marks: list[Mark] = [
        band(degrees, training, validation, color="held", alpha=0.1),
        Segments(degree, LOWEST, degree, 2 * top, "model", 1, alpha=0.5),
        Line(degrees, training, "train"),
        Line(degrees, validation, "held"),
        Points(degrees, training, "train", size=3.5, label="training"),
        Points(degrees, validation, "held", "diamond", 3.5, label="validation"),
        *_chooser(state, degree, validation[degree].clip(LOWEST, top)),
    ]
    if not state.presses:
        marks.append(Labels(lab.top / 2, 0.03, "Each press adds a degree →", "muted"))
    if validation[-1] > 1.5 * max(validation[best], LOWEST):
        marks.append(Labels(best, validation[best], "best", "held", dy=20, bold=True))
        marks.append(Labels(lab.top, top, "overfit →", "muted", align="right", dx=-6, dy=1))
        if best:
            marks.append(Labels(0, top, "← underfit", "muted", align="left", dx=4, dy=1))
    if training[-1] < LOWEST:
        marks.append(
            Labels(0, LOWEST, f"training error reaches {lab.show_loss(errors[0, -1])} ↓", "train", align="left", dy=10)
        )
    y = Axis("mean squared error (log scale)", LOWEST, 2 * top, log=True)
    description = f"Training and validation error up to degree {degrees[-1]}. Validation is lowest at degree {best}."
    return Panel("errors", "Error by degree", _degrees(lab), y, marks, description, aspect=1.15, touch="tap")


def parts_panel(lab: "Overfitting", state: State) -> Panel:
    degree, degrees = lab.degree(state), np.arange(lab.reached(state) + 1)
    noise, bias, variance, measured = np.array([lab.refitted.parts(each) for each in degrees.tolist()]).T
    # Stacking needs a plain axis, so the highest degrees may run off its top.
    top = round_up(1.25 * measured[0])
    levels = np.cumsum([0 * noise, noise, bias, variance], axis=0).clip(0, 2 * top)
    marks: list[Mark] = [
        boxes(degrees - 0.4, levels[index], degrees + 0.4, levels[index + 1], color=color, alpha=0.55, label=name)
        for index, (name, color) in enumerate((("noise", "muted"), ("bias²", "error"), ("variance", "model")))
    ]
    marks.append(Points(degrees, measured.clip(0, 2 * top), "held", "diamond", 4, label="measured"))
    if measured[-1] > top:
        marks.append(
            Labels(degrees[-1] - 0.5, top, f"{number(measured[-1])} ↑", "held", align="right", dy=-12, bold=True)
        )
    marks += _chooser(state, degree, min(measured[degree], top))
    description = (
        f"At degree {degree}, noise, bias squared and variance add up to "
        f"{lab.show_loss(sum(lab.refitted.parts(degree)[:3]))}. Measured: {lab.show_loss(measured[degree])}."
    )
    y = Axis("mean squared error on new points", 0, top)
    return Panel("parts", "What the error is made of", _degrees(lab), y, marks, description, aspect=1.15, touch="tap")


def coefficients_panel(lab: "Overfitting", degree: int) -> Panel:
    coefficients, free = lab.fit(degree).coefficients, lab.polynomial.fit(*lab.training, degree)
    index = np.arange(degree + 1)
    limit = round_up(max(1.05 * float(np.abs(free).max()), 1))
    marks: list[Mark] = [boxes(index - 0.28, 0, index + 0.28, coefficients, color="model", alpha=0.9, label="now")]
    if lab.ridge:
        marks.insert(0, boxes(index - 0.44, 0, index + 0.44, free, color="muted", alpha=0.3, label="no penalty"))
    description = f"The largest of the {degree + 1} coefficients has size {number(np.abs(coefficients).max())}."
    x = _degrees(lab)._replace(label="shape k")
    return Panel(
        "coefficients", "Coefficients", x, Axis("size", -limit, limit), marks, description, weight=0.85, aspect=1.6
    )
