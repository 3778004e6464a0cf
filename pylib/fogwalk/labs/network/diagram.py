"""The network: a small picture of what each unit computes, joined by its weights."""

from functools import lru_cache
from types import ModuleType

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.plane import FEATURES
from fogwalk.scene import CLASS_COLORS, Axis, Images, Labels, Line, Mark, Panel, Points, Segments, boxes, number, plural

from .chart import THUMBNAIL, plane_inputs, within_one
from .layout import HEIGHT, WIDTH, Column, Layout, layout_of
from .learner import Learner
from .parts import Part, code_of, in_focus
from .state import State
from .wires import Wires, wires_of

BARE = Axis("", 0, WIDTH, ticks=()), Axis("", 0, HEIGHT, ticks=())
SIGNS = (("blue", 1, "positive weight"), ("red", -1, "negative"))


def diagram(lab: Learner, state: State, pictures: list[Array]) -> Panel:
    layout, focus = layout_of(lab), in_focus(lab)
    layers = lab.network.layers_of(lab.design, state.parameters)
    wires = wires_of(layout, layers, focus)
    units = layout.columns[1:]
    x, y = np.concatenate([column.x for column in units]), np.concatenate([column.y for column in units])
    half = np.repeat([column.size / 2 for column in units], lab.design.sizes[1:])
    stride = max(pictures[0].shape[-1] // THUMBNAIL, 1)
    small = np.concatenate([layer[:, stride // 2 :: stride, stride // 2 :: stride] for layer in pictures])
    dead = np.concatenate([*lab.dead_units(state), np.zeros(lab.design.sizes[-1], bool)])
    marks = [
        *_wires(wires, dimmed=bool(wires.in_focus.any())),
        *(_named_inputs(layout) if lab.problem.source else _plane_inputs(lab, layout)),
        Images(within_one(small), x - half, y - half, x + half, y + half, "signed-strong", outline=True),
        *_biases(np.concatenate([layer.biases for layer in layers]), x - 1.05 * half, y - 0.8 * half, half),
        *_headings(lab, layout),
    ]
    if dead.any():
        marks.append(Points(x[dead], y[dead], "error", "cross", np.minimum(1.6 * half[dead], 6), label="dead unit"))
    if focus:
        marks += _focus(lab, state, layout, wires, focus)

    weights = sum(layer.weights.size for layer in layers)
    title = f"The network: {len(state.parameters):,} parameters"
    if len(wires.weights) < weights:
        title = f"{len(state.parameters):,} parameters; the strongest are drawn"
    description = (
        f"A network of {plural(lab.design.sizes[0], 'input')}, {plural(len(lab.layers), 'hidden layer')} with "
        f"{plural(sum(lab.layers), 'unit')} ({dead.sum()} dead), and {plural(lab.design.sizes[-1], 'output')}."
    )
    return Panel("network", title, *BARE, marks, description, WIDTH / HEIGHT, weight=1.3, aspect=1.06, touch="hover")


def _wires(wires: Wires, dimmed: bool) -> list[Mark]:
    widths = np.array([0.5, 1, 1.6, 2.4, 3.4, 4.6]) * (1 if len(wires.weights) < 100 else 0.6)
    grade = np.searchsorted((0.15, 0.4, 0.8, 1.4, 2.4), np.abs(wires.weights))
    marks: list[Mark] = []
    for color, sign, label in SIGNS:
        chosen = wires.weights * sign > 0
        x0, y0, x1, y1 = wires.ends[:, chosen]
        alpha = np.where(wires.in_focus[chosen], 0.95, 0.15) if dimmed else 0.6
        marks.append(Segments(x0, y0, x1, y1, color, widths[grade[chosen]], alpha=alpha, label=label))
    return marks


def _biases(biases: Array, x: Array, y: Array, half: Array) -> list[Mark]:
    """A diamond at the lower left of each unit."""
    size = np.minimum(half / 4, 1) * (3 + 3.5 * np.tanh(np.abs(biases) / 1.5))
    return [
        Points([], [], "muted", "diamond", label="bias"),
        *(
            Points(x[at], y[at], color, "diamond", size[at])
            for color, at in (("blue", biases >= 0), ("red", biases < 0))
        ),
    ]


@lru_cache(maxsize=8)
def feature_pictures(plane: ModuleType, side: int) -> Array:
    return within_one(plane_inputs(plane, tuple(FEATURES), side).T.reshape(-1, side, side))


def _plane_inputs(lab: Learner, layout: Layout) -> list[Mark]:
    column, on = layout.columns[0], np.array([lab.values[name] for name in FEATURES])
    low, high, names = column.y - column.size / 2, column.y + column.size / 2, np.array(layout.names)
    pictures = feature_pictures(lab.plane, THUMBNAIL)
    return [
        Images(pictures[on], column.left, low[on], column.right, high[on], "signed-strong", outline=True),
        boxes(column.left, low[~on], column.right, high[~on], color="faint", alpha=0, outline=True),
        Images(pictures[~on], column.left, low[~on], column.right, high[~on], "signed", (-2.2, 2.2)),
        Labels(column.left, column.y[on], names[on].tolist(), "ink", 12, "right", dx=-5, bold=True),
        Labels(column.left, column.y[~on], names[~on].tolist(), "muted", 11, "right", dx=-5),
    ]


def _named_inputs(layout: Layout) -> list[Mark]:
    column = layout.columns[0]
    return [
        Points(column.x, column.y, "ink", size=3.5),
        Labels(column.left, column.y, layout.names, "ink", 11, "right", -3),
    ]


def _headings(lab: Learner, layout: Layout) -> list[Mark]:
    *hidden, last = layout.columns[1:]
    roomy = len(hidden) <= 3
    counts = [plural(units, "unit") if roomy else str(units) for units in lab.layers]
    x, y = [button.x for button in layout.buttons], [button.y for button in layout.buttons]
    marks: list[Mark] = [
        Labels([_middle(column) for column in layout.columns], 98, ["inputs", *counts, "output"], "muted", 11),
        Labels(WIDTH / 2 + 5, 3.5, plural(len(hidden), "layer"), "muted", 11),
        Points(x, y, "faint", size=[9 if len(hidden) <= 4 or height < 50 else 6 for height in y]),
        Labels(x, y, [button.sign for button in layout.buttons], "model", 13, bold=True),
    ]
    if len(last.y) > 1:
        shown = zip(last.y, CLASS_COLORS, strict=False)
        marks += [
            Segments(last.right + 0.8, at - last.size / 2, last.right + 0.8, at + last.size / 2, color, 3)
            for at, color in shown
        ]
    return marks


def _middle(column: Column) -> float:
    return (column.left + column.right) / 2


def _focus(lab: Learner, state: State, layout: Layout, wires: Wires, focus: Part) -> list[Mark]:
    if focus.source is not None:
        value = number(float(state.parameters[code_of(lab.design.sizes, focus)]))
        x0, y0, x1, y1 = wires.ends[:, wires.in_focus.argmax()]
        return [Labels((x0 + x1) / 2, (y0 + y1) / 2, value, "ink", 13, dy=11, bold=True)]
    column = layout.columns[focus.depth + 1]
    x, y, half = column.x[focus.unit], column.y[focus.unit], column.size / 2 + 0.7
    return [Line(x + half * np.array([-1, 1, 1, -1, -1]), y + half * np.array([-1, -1, 1, 1, -1]), "model", 2.5)]
