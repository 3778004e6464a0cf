"""The curve among its points, beside a chart of its errors."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Handles, Line, Mark, Note, Panel, Points, Readout, Scene, Segments, plural

from . import charts, samples
from .state import State

if TYPE_CHECKING:
    from .lab import Overfitting

REACH = 2.5
X, Y = Axis("x", -1.05, 1.05), Axis("y", -REACH, REACH)


def scene(lab: "Overfitting", state: State) -> Scene:
    if not lab.top:
        return Scene([_panel("Generated points", _points(lab), "Too few points to fit a curve.")])
    degree = lab.degree(state)
    if lab.refits:
        stage = [_refits_panel(lab, degree), charts.parts_panel(lab, state)]
    else:
        stage = [_fit_panel(lab, degree), charts.errors_panel(lab, state)]
    if lab.ridge:
        stage.append(charts.coefficients_panel(lab, degree))
    validation = Readout("validation", lab.show_loss(lab.fit(degree).validation), "held")
    readouts = [validation, Readout("degree", str(degree), "model")]
    return Scene(stage, readouts, [_test_note(lab, *lab.test_result)] if lab.test_result else [])


def _test_note(lab: "Overfitting", degree: int, error: float) -> Note:
    text = (
        f"When you opened the test set, degree {degree} had an error of {lab.show_loss(error)} on its "
        f"{samples.HELD_OUT[samples.TEST]} points. That is the score to report."
    )
    return Note("", text)


def _grid(count: int) -> Array:
    """Closer together near the ends, where a high degree swings fastest."""
    return np.cos(np.linspace(np.pi, 0, count))


def _drawable(y: Array) -> Array:
    return y.clip(-100, 100)


def _truth() -> Line:
    x = _grid(60)
    return Line(x, samples.truth(x), "ink", 1.2, dashed=True, alpha=0.7, label="truth")


def _points(lab: "Overfitting") -> list[Mark]:
    x, y = lab.training
    return [
        Points(*lab.validation, "held", "diamond", 3, hollow=True, label="validation"),
        Points(x, y, "train", size=5 if len(x) <= 40 else 3, label="training"),
        Handles("point", x, y, "training point", "train", ring=False, removable=True, step=(0.02, 0.1)),
    ]


def _panel(title: str, marks: list[Mark], description: str, touch: str = "tap") -> Panel:
    return Panel("fit", title, X, Y, marks, description, weight=1.4, aspect=1.1, touch=touch)


def _fit_panel(lab: "Overfitting", degree: int) -> Panel:
    fit, (x, y), grid = lab.fit(degree), lab.training, _grid(160)
    marks: list[Mark] = [
        _truth(),
        Segments(x, y, x, lab.polynomial.predict(fit.coefficients, x), "error", 1.5, alpha=0.8, label="error"),
        Line(grid, _drawable(lab.polynomial.predict(fit.coefficients, grid)), "model", 2.5, label="fit"),
        *_points(lab),
    ]
    description = (
        f"A curve of degree {degree} fitted to {plural(len(x), 'point')}. Its training error is "
        f"{lab.show_loss(fit.training)}, and its validation error is {lab.show_loss(fit.validation)}."
    )
    return _panel(f"Degree {degree}, fitted to {plural(len(x), 'generated point')}", marks, description)


def _refits_panel(lab: "Overfitting", degree: int) -> Panel:
    grid = _grid(90)
    curves = lab.polynomial.predict(lab.refitted.coefficients(degree), grid)
    broken = np.vstack([_drawable(curves), np.full(samples.REFITS, np.nan)]).T.ravel()
    marks: list[Mark] = [
        Line(np.tile(np.append(grid, np.nan), samples.REFITS), broken, "model", 0.7, alpha=0.35, label="one refit"),
        Line(grid, _drawable(curves.mean(axis=1)), "model", 3, label="their average"),
        _truth()._replace(width=2, alpha=1),
    ]
    parts = lab.refitted.parts(degree)
    description = (
        f"Fifty curves of degree {degree}. Their bias squared is {lab.show_loss(parts.bias_squared)}, "
        f"and their variance is {lab.show_loss(parts.variance)}."
    )
    return _panel(f"Degree {degree}, fifty times with fresh noise", marks, description, touch="")
