"""The hidden units as tiles of weights, and what silencing them does."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Images, Labels, Line, Mark, Panel, Points, Segments, boxes, percent

from .state import DESIGN, UNITS, State

if TYPE_CHECKING:
    from .lab import Digits

FADING = "fading"
COLUMNS, ROWS = 8, 6
TILE = 0.88
ROW = 1.14  # a tile, and the bar beneath it


@cache
def random_order() -> Array:
    return np.random.default_rng(0).permutation(UNITS)


def unit_at(x: float, y: float) -> int:
    return min(max(int(ROWS - y / ROW), 0), ROWS - 1) * COLUMNS + min(max(int(x), 0), COLUMNS - 1)


def tiles(lab: "Digits", state: State, activations: Array | None = None) -> Panel:
    """With `activations`, a bar shows how strongly each unit responds. Without, the silenced ones are crossed out."""
    weights = lab.network.layers_of(DESIGN, state.parameters)[0].weights
    row, column = np.divmod(np.arange(UNITS), COLUMNS)
    left, top = column + (1 - TILE) / 2, (ROWS - row) * ROW - 0.02
    right, bottom = left + TILE, top - TILE
    limit = max(3 * float(weights.std()), 1e-9)
    marks: list[Mark] = [
        Images(weights.T.reshape(UNITS, 8, 8), left, top, right, bottom, "signed-strong", (-limit, limit), False, True),
        Points([], [], "blue", "square", label="ink here excites it"),
        Points([], [], "red", "square", label="ink here quiets it"),
    ]
    description = f"Each of the {UNITS} hidden units as a picture of its 64 weights, one for each pixel. "
    if activations is None:
        off = lab.silenced
        marks += [
            boxes(left[off], top[off], right[off], bottom[off], color="paper", alpha=0.88),
            Points(left[off] + TILE / 2, top[off] - TILE / 2, "muted", "cross", 7, label="silenced"),
        ]
        title, description = "Tap a unit to silence it, or to wake it", f"{description}{off.sum()} are silenced."
    else:
        length = TILE * activations / max(activations.max(), 1)
        marks.append(boxes(left, bottom - 0.05, left + length, bottom - 0.17, color="model", alpha=1, label="response"))
        title = f"What the {UNITS} hidden units look for"
        description += f"{np.count_nonzero(activations)} respond to the digit shown."
    x, y = Axis("", 0, COLUMNS, ticks=()), Axis("", 0, ROWS * ROW, ticks=())
    return Panel("units", title, x, y, marks, description, COLUMNS / (ROWS * ROW), weight=2, aspect=0.98, touch="tap")


def accuracies(lab: "Digits", state: State) -> Array:
    """As more and more units go, starting with those that are silenced now."""
    order = random_order()
    order = order[np.argsort(~lab.silenced[order], kind="stable")]
    return np.asarray(lab.probes.accuracy_as_units_go(DESIGN, state.parameters, lab.data.validation, order))


def fading(lab: "Digits", state: State) -> Panel:
    shares, count = accuracies(lab, state), int(lab.silenced.sum())
    now = float(shares[count])
    marks: list[Mark] = [
        Segments(0, 10, UNITS, 10, dashed=True, label="guessing"),
        Line(np.arange(UNITS + 1), 100 * shares, "held", 2.5, label="validation digits"),
        Points(count, 100 * now, "model", size=6, label="now"),
        Labels(min(max(count, 3), UNITS - 3), 100 * now, percent(now), "model", 14, dy=16, bold=True),
    ]
    x = Axis("hidden units silenced", 0, UNITS, ticks=tuple((tick, str(tick)) for tick in range(0, UNITS + 1, 8)))
    description = (
        f"With {count} of {UNITS} units silenced it reads {percent(now)}, against {percent(shares[0])} with none."
    )
    return Panel(
        FADING,
        "How much it can still read",
        x,
        Axis("read correctly (%)", 0, 108),
        marks,
        description,
        weight=1.8,
        touch="tap",
    )
