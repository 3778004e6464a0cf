"""Predictions against the right answers: a confusion matrix for classes, and a scatter for numbers."""

import numpy as np

from fogwalk.scene import Axis, Labels, Line, Mark, Panel, Points, boxes, number

from .chart import axis_around, shorten
from .learner import Learner
from .state import State


def against_actual(lab: Learner, state: State) -> Panel:
    part = "validation" if "validation" in lab.problem.parts else "training"
    return _confusion(lab, state, part) if lab.problem.classes else _scatter(lab, state, part)


def _confusion(lab: Learner, state: State, part: str) -> Panel:
    problem, rows, count = lab.problem, lab.problem.parts[part], len(lab.problem.classes)
    matrix = lab.metrics.confusion_matrix(problem.y[rows], lab.guesses(lab.outputs(state, problem.x[rows])), count)
    actual, called = np.divmod(np.arange(count * count), count)
    cells, y = matrix.ravel(), count - 1 - actual
    alpha = np.where(cells > 0, 0.15 + 0.45 * cells / cells.max(), 0.03)
    marks: list[Mark] = [
        boxes(
            called[at] - 0.48, y[at] - 0.48, called[at] + 0.48, y[at] + 0.48, color=color, alpha=alpha[at], label=label
        )
        for at, color, label in ((actual == called, "model", "right"), (actual != called, "error", "wrong"))
    ]
    marks.append(Labels(called, y, [f"{cell:,}" for cell in cells.tolist()], size=14 if count < 5 else 10))
    names = [shorten(name.removeprefix("class "), 10 if count < 4 else 5) for name in problem.classes]
    across = Axis(f"predicted {shorten(problem.target_name)}", -0.5, count - 0.5, ticks=tuple(enumerate(names)))
    up = Axis(f"actual {shorten(problem.target_name)}", -0.5, count - 0.5, ticks=tuple(enumerate(names[::-1])))
    description = "; ".join(
        f"{name}: {row[index]} of {row.sum()} right"
        for index, (name, row) in enumerate(zip(problem.classes, matrix, strict=True))
    )
    return Panel("actual", f"Confusion matrix ({part})", across, up, marks, description, shape=1, aspect=1.05)


def _scatter(lab: Learner, state: State, part: str) -> Panel:
    problem, rows = lab.problem, lab.problem.sample(part)
    actual = problem.in_units(problem.y[rows])
    guesses = problem.in_units(np.nan_to_num(lab.outputs(state, problem.x[rows])[:, 0], posinf=1e100, neginf=-1e100))
    largest = np.abs(actual).max()
    scale, suffix = (1e6, ", in millions") if largest > 2e6 else (1e3, ", in thousands") if largest > 1e4 else (1, "")
    name = shorten(problem.target_name) + suffix
    x = axis_around(f"actual {name}", actual / scale)
    marks: list[Mark] = [
        Line([x.low, x.high], [x.low, x.high], "muted", 1.25, dashed=True, label="perfect"),
        Points(
            actual / scale,
            (guesses / scale).clip(x.low, x.high),
            "held",
            size=2.8,
            alpha=0.65,
            label=f"{len(actual)} {part} rows",
        ),
    ]
    miss = number(float(np.abs(guesses - actual).mean()))
    description = f"Predicted against actual {problem.target_name}. The average miss is {miss}."
    y = x._replace(label=f"predicted {name}")
    return Panel("actual", "Predicted against actual", x, y, marks, description, shape=1, aspect=0.96)
