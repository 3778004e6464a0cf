"""The loss curve of a run, with the pinned run behind it and a handle for rewinding."""

import math

import numpy as np

from fogwalk.labs import History
from fogwalk.scene import Axis, Handles, Line, Mark, Panel, Points
from fogwalk.scene.axes import round_up
from fogwalk.scene.marks import Grid

from .run import Pinned, Run

PANEL_ID = "curve"
MOST_DECADES = 12
SPARK_POINTS = 24


def curve_panel(run: Run) -> Panel:
    lab, history = run.lab, run.history
    curve = lab.curve(run.state, history)
    ahead = [moment for moment in run.moments.items if moment.epoch >= run.epoch]
    lines: list[Line] = []
    if run.pinned:
        lines.append(Line(*_trace(run.pinned.history, "loss"), "muted", dashed=True, label=_pin_label(run, run.pinned)))
    if run.original:
        lines.append(Line(*_trace(run.original.history, "loss"), "ink", 1.5, dashed=True, label="original code"))
    for series in reversed(curve.series):
        if len(ahead) > 1:
            lines.append(Line(*_trace(ahead, series.metric), series.color, alpha=0.3))
        lines.append(Line(*_trace(history, series.metric), series.color, dashed=series.dashed, label=series.label))

    last = max(run.moments.items[-1].epoch, run.pinned.history[-1].epoch if run.pinned else 0)
    x = Axis(lab.epoch_word, 0, round_up(last) if last > 10 else 10, whole=True)
    y = _loss_axis(curve.y_label, np.concatenate([np.asarray(line.y) for line in lines]), curve.log, curve.high)
    marks: list[Mark] = [*curve.marks, *(line._replace(y=np.maximum(line.y, y.low)) for line in lines)]
    for series in reversed(curve.series):
        if series.metric in run.metrics:
            marks.append(Points(run.epoch, max(run.metrics[series.metric], y.low), series.color, size=3.5))
    if last and run.loss is not None:
        height = min(max(run.loss, y.low), y.high)
        marks.append(Handles("epoch", run.epoch, height, "the present moment", "train", step=(max(1, last / 24), 0)))
    return Panel(PANEL_ID, "", x, y, marks, _in_words(run), aspect=1.9, touch="tap" if last else "")


def sparkline(run: Run) -> list[float]:
    """The shape of the loss so far, scaled to between 0 and 1."""
    history = run.history
    sample = [*history[: -1 : math.ceil(len(history) / SPARK_POINTS)], history[-1]]
    losses = [moment.metrics["loss"] for moment in sample if "loss" in moment.metrics]
    low, high = min([0, *losses]), max([1e-300, *losses])
    return [round((loss - low) / (high - low), 3) for loss in losses]


def _trace(history: History, metric: str) -> tuple[Grid, Grid]:
    epochs = np.array([moment.epoch for moment in history], float)
    return epochs, np.array([moment.metrics.get(metric, math.nan) for moment in history])


def _loss_axis(label: str, values: Grid, log: bool, high: float | None) -> Axis:
    values = values[values > 0] if log else values[np.isfinite(values)]
    least, most = (float(values.min()), float(values.max())) if values.size else (1.0, 1.0)
    if not log:
        return Axis(label, -round_up(-least) if least < 0 else 0, high or round_up(most if most > 1e-9 else 1))
    top = math.ceil(math.log10(high or most * 1.01))
    return Axis(
        label, 10.0 ** max(min(math.floor(math.log10(least)), top - 2), top - MOST_DECADES), 10.0**top, log=True
    )


def _pin_label(run: Run, pinned: Pinned) -> str:
    differences = [
        f"{setting.label.lower()} {setting.show(pinned.values[key])}"
        for key, setting in run.lab.settings.items()
        if setting.effect != "view" and pinned.values[key] != run.values[key]
    ]
    return f"pinned: {differences[0]}" if len(differences) == 1 else "pinned run"


def _in_words(run: Run) -> str:
    first, lab = run.history[0].metrics.get("loss"), run.lab
    if first is None or run.loss is None:
        return "Loss curve: there is no loss to measure."
    now = f", and {lab.show_loss(run.loss)} at {lab.epoch_word} {run.epoch}" if run.epoch else ""
    return f"Loss curve: {lab.show_loss(first)} at the start{now}."
