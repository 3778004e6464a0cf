"""Any picture as a table, for those who cannot see it or want its numbers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from .axes import Axis, is_named
from .blocks import Panel, Table
from .marks import Grid, Handles, Images, Labels, Line, Mark, Points, Polygons, Segments
from .numbers import number

MOST_ROWS = 100
MOST_OF_ONE_MARK = 30
FIGURES = 4
NOUNS = {Points: "point", Line: "line", Segments: "segment", Polygons: "area", Images: "shading", Labels: "text"}


class Things(NamedTuple):
    """What one mark draws. Each thing's `x` and `y` are a row: one number, or where it starts and ends."""

    name: str
    x: Grid
    y: Grid
    shows: Callable[[int], str] = lambda index: ""


def tabulate(panel: Panel) -> Table:
    """One row for each thing drawn, or for an even sample of them where there are many."""
    # What has a name or is itself words comes first, since the table is heard from the top.
    marks = sorted(panel.marks, key=lambda mark: not (_label(mark) or isinstance(mark, Labels | Handles)))
    groups = [_things(mark, name) for mark in marks if (name := _name(mark, panel))]
    sizes = [len(group.x) for group in groups]
    each = next((n for n in range(MOST_OF_ONE_MARK, 1, -1) if sum(min(n, size) for size in sizes) <= MOST_ROWS), 1)
    rows = [
        (
            group.name if size == 1 else f"{group.name} ({index + 1:,} of {size:,})",
            _place(panel.x, group.x[index]),
            _place(panel.y, group.y[index]),
            group.shows(index),
        )
        for group, size in zip(groups, sizes, strict=True)
        for index in _evenly(size, each)
    ]
    rows = [rows[index] for index in _evenly(len(rows), MOST_ROWS)]
    columns = 4 if any(row[3] for row in rows) else 3
    header = ("What", _heading(panel.x, "across"), _heading(panel.y, "up"), "Shows")
    sampled = f" ({len(rows)} of {sum(sizes):,} rows)" if len(rows) < sum(sizes) else ""
    return Table((panel.title or "Loss curve") + sampled, header[:columns], [row[:columns] for row in rows])


def _evenly(size: int, most: int) -> list[int]:
    return [round(place) for place in np.linspace(0, size - 1, min(size, most)).tolist()]


def _name(mark: Mark, panel: Panel) -> str:
    """Its own label, or else what it looks like. Scenery gets no name, and so no rows."""
    if isinstance(mark, Handles):
        return f"movable: {mark.name}" if mark.ring else ""
    if isinstance(mark, Images | Labels):
        return NOUNS[type(mark)]
    if mark.label:
        return mark.label
    diagram = panel.x.ticks == () == panel.y.ticks
    contours = isinstance(mark, Segments | Polygons) and len(np.atleast_1d(mark[0])) > MOST_ROWS
    if contours or (diagram and isinstance(mark, Line)):
        return ""
    labels = {_label(each) for each in panel.marks if getattr(each, "color", "") == mark.color} - {""}
    return NOUNS[type(mark)] + (f", coloured like “{labels.pop()}”" if len(labels) == 1 else "")


def _label(mark: Mark) -> str:
    return getattr(mark, "label", "")


def _things(mark: Mark, name: str) -> Things:
    match mark:
        case Images():
            return _cells(mark, name)
        case Polygons():
            x, y = (np.stack([side.min(axis=1), side.max(axis=1)], axis=1) for side in (mark.x, mark.y))
            return Things(name, x, y, _varying("shade", mark.alpha if mark.shade is None else mark.shade))
        case Segments():
            x0, x1, y0, y1 = _alike(mark.x0, mark.x1, mark.y0, mark.y1)
            return Things(name, np.hstack([x0, x1]), np.hstack([y0, y1]), _varying("thickness", mark.width))
        case Labels():
            texts = [mark.text] if isinstance(mark.text, str) else mark.text
            x, y, which = _alike(mark.x, mark.y, np.arange(len(texts)))
            return Things(name, x, y, lambda index: str(texts[int(which[index, 0])]))
        case Points():
            x, y = _alike(mark.x, mark.y)
            return Things(name, x, y, _varying("size", mark.size))
        case _:
            x, y = _alike(mark.x, mark.y)
            drawn = ~np.isnan(x + y)[:, 0]
            return Things(name, x[drawn], y[drawn])


def _cells(mark: Images, name: str) -> Things:
    """A lone image cell by cell, at their middles; each of a stack by its range."""
    stack = mark.values.reshape(-1, *mark.values.shape[-2:])
    x0, x1, y0, y1, _ = _alike(mark.x0, mark.x1, mark.y0, mark.y1, np.arange(len(stack)))
    if len(stack) != 1:
        return Things(
            name, np.hstack([x0, x1]), np.hstack([y0, y1]), lambda at: _span(stack[at].min(), stack[at].max())
        )
    rows, columns = stack.shape[1:]
    row, column = np.divmod(np.arange(rows * columns)[:, None], columns)
    x, y = x0 + (x1 - x0) * (column + 0.5) / columns, y0 + (y1 - y0) * (row + 0.5) / rows
    return Things(name, x, y, lambda index: _span(stack.flat[index]))


def _alike(*fields: Any) -> list[Grid]:
    """As columns of one length."""
    return list(np.broadcast_arrays(*(np.asarray(field, float).reshape(-1, 1) for field in fields)))


def _varying(word: str, field: Any) -> Callable[[int], str]:
    values = np.atleast_1d(field)
    varies = bool((values != values[:1]).any())
    return lambda index: f"{word} {number(float(values[index]))}" if varies else ""


def _heading(axis: Axis, direction: str) -> str:
    # An axis without ticks has no units, and its label is a caption.
    return direction if axis.ticks == () else axis.label or direction


def _place(axis: Axis, ends: Grid) -> str:
    if axis.ticks and is_named(axis):
        return " to ".join(dict.fromkeys(_by_ticks(axis.ticks, end) for end in ends))
    return _span(*ends)


def _span(*ends: float) -> str:
    return " to ".join(dict.fromkeys(number(float(end), FIGURES) for end in ends))


def _by_ticks(ticks: Sequence[tuple[float, str]], value: float) -> str:
    place, text = min(ticks, key=lambda tick: abs(tick[0] - value))
    if abs(place - value) < 1e-9:
        return text
    below, above = [tick for tick in ticks if tick[0] < value], [tick for tick in ticks if tick[0] > value]
    if below and above and not any(letter.isalpha() for _, each in ticks for letter in each):
        return f"between {max(below)[1]} and {min(above)[1]}"
    return f"near {text}"
