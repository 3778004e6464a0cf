"""Where each part of the network's diagram goes. Both axes have the same scale, so that squares are square."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.plane import FEATURES

from .chart import shorten
from .kinds import MOST_LAYERS, MOST_UNITS
from .learner import Learner

WIDTH, HEIGHT = 126.0, 100.0
TOP, BOTTOM = 87.0, 10.0  # of the units; the buttons lie beyond
LARGEST = 11.0  # side of a thumbnail
MOST_NAMED = 13  # features of a table


class Column(NamedTuple):
    x: Array  # the centre of each unit
    y: Array
    size: float
    left: float
    right: float


class Button(NamedTuple):
    x: float
    y: float
    sign: str
    layers: tuple[int, ...]  # the hidden layers once it is pressed


class Layout(NamedTuple):
    columns: list[Column]  # the inputs on offer, each hidden layer, the outputs
    names: tuple[str, ...]  # of the first column
    feeds: Array  # for each of the network's inputs, its place in the first column
    buttons: list[Button]


def layout_of(lab: Learner) -> Layout:
    if source := lab.problem.source:
        fields = source.encoder.features
        names = [shorten(field.name, 12) for field in fields]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        feeds = [min(place, len(names) - 1) for place, field in enumerate(fields) for _ in field.input_names]
    else:
        names = [feature.label for feature in FEATURES.values()]
        feeds = [list(FEATURES).index(name) for name in lab.features]
    return _layout(tuple(names), tuple(feeds), lab.design.sizes[1:], source is not None)


@lru_cache(maxsize=4)
def _layout(names: tuple[str, ...], feeds: tuple[int, ...], sizes: tuple[int, ...], named: bool) -> Layout:
    first = _column(30.0, len(names), 2.0) if named else _column(17.5, len(names), 8.5)
    last = _column(WIDTH - 7, sizes[-1], 9.5 if len(sizes) > 6 else LARGEST, most_across=1)
    hidden = sizes[:-1]
    slot = (last.left - first.right) / (len(hidden) + 0.6)
    middles = [first.right + slot * (depth + 0.8) for depth in range(len(hidden))]
    columns = [
        _column(middle, units, slot * (0.7 if units > 12 else 0.6), most_across=4)
        for middle, units in zip(middles, hidden, strict=True)
    ]
    return Layout([first, *columns, last], names, np.array(feeds), _buttons(hidden, middles, min(slot / 4.4, 4.2)))


def _column(middle: float, count: int, room: float, most_across: int = 1) -> Column:
    """A wide layer is folded into a block, if that makes its units larger."""

    def size_for(across: int) -> float:
        return min(LARGEST, room / (across * 1.1 - 0.1), 0.86 * (TOP - BOTTOM) / -(-count // across))

    across = max(range(1, 1 + (most_across if count > 12 else 1)), key=size_for)
    size, rows = size_for(across), -(-count // across)
    row, place = np.divmod(np.arange(count), across)
    pitch = min((TOP - BOTTOM) / rows, 1.3 * size if across > 1 else 16)
    x = middle + 1.1 * size * (place - (across - 1) / 2)
    y = (TOP + BOTTOM) / 2 - pitch * (row - (rows - 1) / 2)
    return Column(x, y, size, float(x.min()) - size / 2, float(x.max()) + size / 2)


def _buttons(hidden: tuple[int, ...], middles: list[float], apart: float) -> list[Button]:
    buttons = []
    for depth, (middle, units) in enumerate(zip(middles, hidden, strict=True)):
        before, after = hidden[:depth], hidden[depth + 1 :]
        buttons.append(Button(middle - apart, 91.5, "−", (*before, *[units - 1] * (units > 1), *after)))
        if units < MOST_UNITS:
            buttons.append(Button(middle + apart, 91.5, "+", (*before, units + 1, *after)))
    if hidden:
        buttons.append(Button(WIDTH / 2 - 17, 3.5, "−", hidden[:-1]))
    if len(hidden) < MOST_LAYERS:
        buttons.append(Button(WIDTH / 2 + 27, 3.5, "+", (*hidden, hidden[-1] if hidden else 4)))
    return buttons
