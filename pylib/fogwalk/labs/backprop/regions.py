"""The points, and the network's answer everywhere between them."""

from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import CLASS_COLORS, CLASS_SHAPES, Axis, Images, Mark, Panel, Points, Segments

from .state import State

if TYPE_CHECKING:
    from .lab import Backprop

REACH = 2.1
CELLS = 100  # a coarser image is smoothed at build time, which makes its still far heavier


@cache
def _grid() -> Array:
    centres = ((np.arange(CELLS) + 0.5) / CELLS * 2 - 1) * REACH
    return np.column_stack([np.tile(centres, CELLS), np.repeat(centres, CELLS)])


def panel(lab: "Backprop", state: State) -> Panel:
    inputs, targets, _ = lab.examples
    outputs = lab.answers.predict(lab.design, state.parameters, _grid()).reshape(CELLS, CELLS)
    marks: list[Mark] = [Images(outputs, -REACH, -REACH, REACH, REACH, limits=(0, 1)), *_unit_lines(lab, state)]
    for target, name in enumerate(("red: 0", "blue: 1")):
        x, y = inputs[targets[:, 0] == target].T
        marks.append(Points(x, y, CLASS_COLORS[target], CLASS_SHAPES[target], 3.6, label=name))
    x, y = lab.followed.inputs[0]
    marks += [Points(x, y, size=9, hollow=True, label="followed"), Points(x, y, size=10, hollow=True)]
    wrong = int(np.sum(lab.misses(state) >= 0.5))
    description = (
        f"{len(inputs)} generated red and blue points on the network's red and blue regions. "
        f"{wrong} are not inside their own colour. Point {lab.point} is being followed."
    )
    axes = Axis("input x₁", -REACH, REACH, whole=True), Axis("input x₂", -REACH, REACH, whole=True)
    return Panel(
        "regions", "The network’s answer (generated points)", *axes, marks, description, 1, aspect=0.95, touch="tap"
    )


def _unit_lines(lab: "Backprop", state: State) -> list[Mark]:
    """Where each hidden unit's sum is 0. The picked weight's unit stands out."""
    weights, biases = lab.network.layers_of(lab.design, state.parameters)[0]
    lengths = np.maximum(np.hypot(*weights), 1e-9)
    across, up = weights / lengths
    offset = np.clip(-biases / lengths, -10, 10)
    reach = 2 * REACH
    ends = np.array(
        [
            offset * across - reach * up,
            offset * up + reach * across,
            offset * across + reach * up,
            offset * up - reach * across,
        ]
    )
    x0, y0, x1, y1 = ends
    marks: list[Mark] = [Segments(x0, y0, x1, y1, "model", 1.2, dashed=True, alpha=0.7, label="a hidden unit's line")]
    if lab.picked and (unit := lab.picked.source if lab.picked.depth else lab.picked.unit) is not None:
        marks.append(Segments(x0[unit], y0[unit], x1[unit], y1[unit], "model", 2.5))
    return marks
