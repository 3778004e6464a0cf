"""The loss seen from above, with the walkers' footprints on it, and the fan of batch gradients."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import (
    Axis,
    Handles,
    Labels,
    Line,
    Mark,
    Panel,
    Points,
    Polygons,
    Readout,
    Scene,
    Segments,
    number,
    plural,
)  # fmt: skip

from .fan import ARROWS, Fan, fan_at
from .sales import SALES, Valley
from .state import FIRST_FOOTPRINTS, State, Walker

if TYPE_CHECKING:
    from .lab import Batches

# Each map has one scale for both axes, so the shape on the screen is the shape that the gradient feels.
BOWL = Axis("weight on area ($1,000 per std dev)", -40, 340), Axis("weight on age ($1,000 per std dev)", -105, 275)
RAVINE = Axis("weight on area ($1,000 per sq ft)", -1.8, 2.2), Axis("weight on age ($1,000 per year)", -0.4, 3.6)
RINGS = 13
RING_GAP = 30  # in √(2 × the loss above the lowest), so that the rings are evenly spaced
FAN_REACH = 140


def race(lab: "Batches", state: State) -> Scene:
    walkers, ground = lab.walkers, lab.walkers[0].valley
    marks = _contours(ground)
    for index in (2, 1, 0):
        marks += _footprints(walkers[index], state.paths[index], state.steps[index])
    marks += _start_and_bottom(ground, state.paths[0][0])
    description = "The loss for every pair of weights. " + " ".join(_where(lab, state, index) for index in range(3))
    title = "The loss, seen from above"
    bowl = Panel("bowl", title, *BOWL, marks, description, shape=1, weight=1.2, aspect=0.95, touch="tap")
    fan = fan_at(ground, state.paths[0][-1], lab.batch_size, lab.order_seed)
    readouts = [Readout("steps", f"{state.steps[0]:,}", "model"), Readout("fan", f"±{fan.angle:.0f}°", "gradient")]
    return Scene([bowl, _fan_panel(fan, lab.batch_size)], readouts)


def scaling(lab: "Batches", state: State) -> Scene:
    panels = []
    for index, key, axes, title in ((1, "ravine", RAVINE, "As recorded"), (0, "bowl", BOWL, "Standardised")):
        walker, path = lab.walkers[index], state.paths[index]
        shape = f"{number(walker.valley.narrowness, 2)} times as long as wide"
        marks = [*_contours(walker.valley), *_footprints(walker, path, state.steps[index])]
        marks += _start_and_bottom(walker.valley, path[0])
        arrived = state.arrived[index]
        if state.epoch:
            news = (
                f"arrived in {plural(arrived, 'step')}" if arrived else f"{plural(state.steps[index], 'step')} so far"
            )
            marks.append(Labels(axes[0].high, axes[1].low, news, walker.color, 13, "right", -8, 14, bold=True))
        description = f"A {key} whose contours are {shape}. {_where(lab, state, index)}"
        panels.append(Panel(key, f"{title}: a {key}", *axes, marks, description, shape=1, aspect=0.95, touch="tap"))
    raw = lab.walkers[1].valley.losses(state.paths[1][-1])
    return Scene(panels, [Readout("as recorded", lab.show_loss(float(raw)))])


def _contours(ground: Valley) -> list[Mark]:
    """The loss is a quadratic, so its contours are exact ellipses. A ravine needs wider ones to fill the map."""
    rings = np.arange(RINGS, 0, -1.0)
    radii = RING_GAP * rings * (1.45 ** np.maximum(rings - 7, 0) if ground.narrowness > 5 else 1)
    turns = np.linspace(0, 2 * np.pi, 56, endpoint=False)
    outline = ground.directions @ (np.array([np.cos(turns), np.sin(turns)]) / np.sqrt(ground.bends)[:, None])
    x, y = (ground.best[axis] + radii[:, None] * outline[axis] for axis in (0, 1))
    across, up = (np.column_stack([side, side[:, 0], np.full(RINGS, np.nan)]).ravel() for side in (x, y))
    return [Polygons(x, y, shade=0.4 + 0.6 * (rings / RINGS) ** 0.8), Line(across, up, "muted", 0.75, alpha=0.35)]


def _footprints(walker: Walker, path: Array, steps: int) -> list[Mark]:
    # A long path has lost its middle. On a noisy one, a line across the gap would look like a step.
    if steps >= len(path) and walker.batch_size < SALES:
        path = np.insert(path, FIRST_FOOTPRINTS, np.nan, axis=0)
    x, y = path[:, 0], path[:, 1]
    if walker.metric == "single":
        trail: list[Mark] = [Line(x, y, walker.color, 1, alpha=0.6)]
    else:
        trail = [Line(x, y, walker.color, 1.75), Points(x[:60], y[:60], walker.color, walker.shape, 2.2)]
    return [*trail, Points(x[-1], y[-1], walker.color, walker.shape, 6, label=walker.name)]


def _start_and_bottom(ground: Valley, start: Array) -> list[Mark]:
    step = 10 / ground.spread
    return [
        Points(ground.best[0], ground.best[1], "ink", "star", 5, hollow=True, label="best fit"),
        Labels(start[0], start[1], "start", dy=-20),
        Handles("start", start[0], start[1], "the start", step=(float(step[0]), float(step[1]))),
    ]


def _where(lab: "Batches", state: State, index: int) -> str:
    walker = lab.walkers[index]
    loss = lab.show_loss(float(walker.valley.losses(state.paths[index][-1])))
    return f"{walker.name.capitalize()}: loss {loss} after {plural(state.steps[index], 'step')}."


def _fan_panel(fan: Fan, batch_size: int) -> Panel:
    # The view widens in jumps and ignores the batch size, so that the slider moves only the arrows.
    reach = float(FAN_REACH)
    while reach < 1.4 * np.abs(fan.exact).max():
        reach *= 2
    across, up = fan.batches.T
    marks: list[Mark] = [
        Segments(0, 0, across, up, "gradient", 1.25, arrow=True, alpha=0.55, label=f"a batch of {batch_size}"),
        Segments(0, 0, fan.exact[0], fan.exact[1], "ink", 2.5, arrow=True, label=f"all {SALES} sales"),
        Points(0, 0, "model", size=6, label="mini-batch walker"),
    ]
    description = (
        f"{ARROWS} arrows, each the way down according to one batch of {batch_size}. "
        f"On average they are {fan.angle:.0f} degrees from the exact direction."
    )
    x, y = (Axis(f"pull on the {name} weight", -reach, reach) for name in ("area", "age"))
    return Panel("fan", f"Which way is down? Ask {ARROWS} batches", x, y, marks, description, shape=1, aspect=0.95)
