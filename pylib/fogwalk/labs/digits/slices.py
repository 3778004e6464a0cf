"""Flat cuts through a loss that has thousands of dimensions."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.examples import pick_rows
from fogwalk.scene import Axis, Images, Line, Mark, Panel, Points, number
from fogwalk.scene.contours import contours

from .state import DESIGN, State

if TYPE_CHECKING:
    from .lab import Digits

EXAMPLES = 64
REACH, CELLS = 20, 13
NEAR = 4
LEVELS = tuple(2.0**power for power in range(-7, 5))
LOWEST, HIGHEST = 0.004, 8


def panels(lab: "Digits", state: State) -> list[Panel]:
    batch = pick_rows(lab.data.train, np.arange(EXAMPLES))
    random = lab.probes.random_directions(2, len(state.parameters), np.random.default_rng(lab.slice_seed))
    gradient = lab.insight.backpropagate(DESIGN, state.parameters, batch).gradient
    downhill = -gradient / max(np.sqrt(gradient @ gradient), 1e-100)

    def losses(directions: Array, *moves: Array) -> Array:
        return np.asarray(lab.probes.losses_nearby(DESIGN, state.parameters, batch, directions, np.column_stack(moves)))

    far, near = np.linspace(-REACH, REACH, CELLS), NEAR * np.sinh(np.linspace(-2, 2, 17)) / np.sinh(2)
    ground = losses(random, np.tile(far, CELLS), np.repeat(far, CELLS)).reshape(CELLS, CELLS)
    return [
        _map(far, ground, len(state.parameters)),
        _profiles(near, losses(random[:1], near), losses(downhill[None], near)),
    ]


def _map(steps: Array, ground: Array, dimensions: int) -> Panel:
    heights = np.log(ground + 1e-9)
    edge = REACH * CELLS / (CELLS - 1)  # each height is the middle of a cell
    marks: list[Mark] = [
        Images(heights, -edge, -edge, edge, edge, "terrain", (np.log(LOWEST), np.log(HIGHEST))),
        contours(steps, steps, heights, np.log(LEVELS), color="train", width=1.2, label="loss doubles at each line"),
        Points(0, 0, "model", size=6, label="the network now"),
    ]
    description = (
        f"The loss over a flat slice in two random directions. It is {number(ground[CELLS // 2, CELLS // 2])} in the "
        f"middle, where the network is, and at most {number(ground.max())}."
    )
    axes = (Axis(f"distance along random direction {name}", -REACH, REACH) for name in "AB")
    x, y = axes
    return Panel("slice", f"2 of the loss's {dimensions:,} dimensions", x, y, marks, description, shape=1, aspect=0.95)


def _profiles(steps: Array, random: Array, downhill: Array) -> Panel:
    here = random[len(steps) // 2]
    marks: list[Mark] = [
        Line(steps, random, "train", 2.5, dashed=True, label="direction A"),
        Line(steps, downhill, "gradient", 2.5, label="the steepest way down"),
        Points(0, here, "model", size=6),
    ]
    description = (
        f"Within a distance of {NEAR}, the loss varies by {number(np.ptp(random), 2)} in a random direction, "
        f"and by {number(np.ptp(downhill), 2)} along the gradient."
    )
    y = Axis(f"loss on {EXAMPLES} training digits", 0, max(1.0, float(np.ceil(1.5 * here))))
    return Panel(
        "profiles",
        "Close up: most directions are nearly flat",
        Axis("distance moved", -NEAR, NEAR),
        y,
        marks,
        description,
    )
