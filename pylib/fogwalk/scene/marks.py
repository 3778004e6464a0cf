"""What can be drawn. Positions are in the panel's own units, and sizes are in CSS pixels.

One mark draws many things: a `Numbers` field takes one value for all of them, or one each.
Colours, shapes and ramps are names from palette.py. A mark with a label gets a place in the legend.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

Grid = np.ndarray[Any, np.dtype[Any]]
Numbers = float | Sequence[float] | Grid


class Points(NamedTuple):
    x: Numbers
    y: Numbers
    color: str = "ink"
    shape: str = "circle"
    size: Numbers = 4  # radius
    hollow: bool = False
    alpha: Numbers = 1
    label: str = ""


class Line(NamedTuple):
    """A path, broken wherever an array holds NaN."""

    x: Numbers
    y: Numbers
    color: str = "model"
    width: float = 2
    dashed: bool = False
    alpha: float = 1
    label: str = ""


class Segments(NamedTuple):
    x0: Numbers
    y0: Numbers
    x1: Numbers
    y1: Numbers
    color: str = "muted"
    width: Numbers = 1.5
    dashed: bool = False
    arrow: bool = False
    alpha: Numbers = 1
    label: str = ""


class Polygons(NamedTuple):
    """Filled shapes, painted in order: one row of corners each."""

    x: Grid
    y: Grid
    color: str = "muted"
    alpha: Numbers = 0.2
    outline: bool = False
    shade: Grid | None = None  # 0 to 1 for each shape: fills it from the ramp instead
    ramp: str = "terrain"
    label: str = ""


class Images(NamedTuple):
    """One grid of values (rows, columns) or a stack of them. Row 0 lies at y0 and column 0 at x0."""

    values: Grid
    x0: Numbers
    y0: Numbers
    x1: Numbers
    y1: Numbers
    ramp: str = "signed"
    limits: tuple[float, float] = (-1, 1)
    smooth: bool = True
    outline: bool = False

    def levels(self) -> Grid:
        """Each value's place on the ramp, 0 to 255, as (images, rows, columns)."""
        low, high = self.limits
        scaled = (self.values - low) * (255 / (high - low)) + 0.5
        return scaled.clip(0, 255).astype(np.uint8).reshape(-1, *self.values.shape[-2:])


class Labels(NamedTuple):
    x: Numbers
    y: Numbers
    text: str | Sequence[str]
    color: str = "ink"
    size: float = 12
    align: str = "center"  # or left, right
    dx: float = 0
    dy: float = 0  # upward
    bold: bool = False


class Handles(NamedTuple):
    """Things that the learner can move: by dragging, by tapping one and then its new place, or by arrow keys."""

    kind: str  # comes back in the Touch
    x: Numbers
    y: Numbers
    name: str  # spoken and shown when one is selected
    color: str = "model"
    ring: bool = True  # False where there are many, and only the selected one is ringed
    removable: bool = False
    step: tuple[float, float] | None = None  # of an arrow key; a fortieth of each axis unless given


Mark = Points | Line | Segments | Polygons | Images | Labels | Handles


def boxes(x0: Numbers, y0: Numbers, x1: Numbers, y1: Numbers, **style: Any) -> Polygons:
    """Upright rectangles, such as bars."""
    left, bottom, right, top = np.broadcast_arrays(*np.atleast_1d(x0, y0, x1, y1))
    return Polygons(np.array([left, right, right, left]).T, np.array([bottom, bottom, top, top]).T, **style)


def band(x: Grid, low: Numbers, high: Numbers, **style: Any) -> Polygons:
    """The area between two curves."""
    edges = np.broadcast_to(low, x.shape), np.broadcast_to(high, x.shape)[::-1]
    return Polygons(np.concatenate([x, x[::-1]])[None], np.concatenate(edges)[None], **style)
