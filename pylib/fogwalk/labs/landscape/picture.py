"""The map with the balls' paths, beside the hill or a slice through it."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import (
    CLASS_SHAPES,
    Axis,
    Handles,
    Images,
    Labels,
    Line,
    Mark,
    Panel,
    Points,
    Readout,
    Scene,
    Segments,
    boxes,
    number,
)  # fmt: skip

from .ground import EDGE, Ground
from .hill import REACH, hill_of, on_map
from .state import COLORS, PLAIN, RIVAL, SHAPES, State

if TYPE_CHECKING:
    from .lab import Landscape

X, Y = Axis("parameter x", -EDGE, EDGE, whole=True), Axis("parameter y", -EDGE, EDGE, whole=True)
SIGHT = 0.5  # how far one sees in fog
FOG_TINT = 0.13
DEGREES_PER_UNIT = 60  # along the track that turns the hill
TRACK = -4.35
VALLEY_COLORS = ("blue", "class2", "class3", "class4")
VALLEY_NAMES = "ABCD"


def scene(lab: "Landscape", state: State) -> Scene:
    readouts = [Readout(f"{lab.names[RIVAL]}’s loss", number(lab.loss_of(state.now[RIVAL])), COLORS[RIVAL])]
    if lab.hundred:
        ends = lab.path_ahead(state)[-1] if lab.ahead else state.now
        return Scene([_hundred_panel(lab, state, racer, ends[racer]) for racer in (PLAIN, RIVAL)], readouts)
    paths = _paths(lab, state)
    side = _slice_panel(lab, state) if lab.sliced or lab.fog else _hill_panel(lab, state, paths)
    return Scene([_map_panel(lab, state, paths), side], readouts)


def _paths(lab: "Landscape", state: State) -> list[Line]:
    paths = []
    if lab.ahead and not lab.fog:
        # Once the race is over, the sliders show how it would go next time.
        over = all(state.settled) or any(lab.lost(state))
        ahead = lab.path_ahead(lab.start() if over else state)
        label = "if dropped again" if over else "path ahead"
        paths += [_path(ahead, racer)._replace(width=1.3, alpha=0.55, label=label) for racer in (PLAIN, RIVAL)]
    return paths + [_path(state.trail, racer) for racer in (PLAIN, RIVAL)]


def _path(trail: Array, racer: int) -> Line:
    return Line(trail[:, racer, 0, 0], trail[:, racer, 1, 0], COLORS[racer], 2.2)


def _xy(points: Array) -> tuple[Array, Array]:
    return points[0], points[1]


def _ball(x: Array, y: Array, racer: int, label: str = "") -> Points:
    # The rival is smaller, so that both show when they stand together.
    return Points(x, y, COLORS[racer], SHAPES[racer], 7 if racer == PLAIN else 4.6, label=label)


def _map_panel(lab: "Landscape", state: State, paths: list[Line]) -> Panel:
    ground = lab.ground
    marks: list[Mark] = [ground.shading, ground.lines]
    marks += _fog(ground, state) if lab.fog else [Points(*_xy(ground.bottoms), "ink", "plus", 4)]
    marks += paths
    marks += [Points(*_xy(state.trail[-60:-1, racer, :, 0].T), COLORS[racer], SHAPES[racer], 2.4) for racer in (0, 1)]
    if lab.sliced or lab.fog:
        here, downhill, steepness = _underfoot(lab, state)
        if not lab.fog:
            marks.append(Segments(*_xy(here - downhill), *_xy(here + 3 * downhill), "train", 1.5, dashed=True))
        if steepness:
            marks.append(
                Segments(*_xy(here), *_xy(here + 0.7 * downhill), "gradient", 2.5, arrow=True, label="downhill")
            )
    marks += [_ball(*_xy(state.now[racer]), racer, lab.names[racer]) for racer in (PLAIN, RIVAL)]
    marks.append(Handles("start", lab.x, lab.y, "the starting point", "ink", step=(0.1, 0.1)))
    places = (
        f"{name} is at ({number(x)}, {number(y)})" for name, (x, y) in zip(lab.names, state.now[..., 0], strict=True)
    )
    title = "In fog: all that the balls can know" if lab.fog else "From above: darker is lower, + is a bottom"
    description = f"A contour map of the loss. After {state.steps} steps, {' and '.join(places)}."
    return Panel("map", title, X, Y, marks, description, shape=1, aspect=0.92, touch="tap")


def _fog(ground: Ground, state: State) -> list[Mark]:
    distance = np.minimum(*(np.hypot(ground.x - x, ground.y - y) for x, y in state.now[..., 0]))
    edge = EDGE * 1.02  # so that each pixel is centred on the place that it was measured at
    cover = Images(distance, -edge, -edge, edge, edge, "paper", (SIGHT * 0.7, SIGHT * 1.5))
    return [cover, boxes(-EDGE, -EDGE, EDGE, EDGE, alpha=FOG_TINT)]


def _hill_panel(lab: "Landscape", state: State, paths: list[Line]) -> Panel:
    hill = hill_of(lab.ground, lab.turn, lab.tilt)
    marks = [*hill.marks, *(part for line in paths for part in hill.path(line))]
    for racer, (x, y) in enumerate(state.now):
        if on_map(x, y).all():
            point = hill.lift(x, y)
            marks.append(_ball(*hill.project(point), racer)._replace(hollow=not hill.is_seen(point)[0]))
    end, grip = 180 / DEGREES_PER_UNIT, lab.turn / DEGREES_PER_UNIT
    marks += [
        Segments(-end, TRACK, end, TRACK, "muted", 2, alpha=0.35),
        Labels(-end, TRACK, "turn", "muted", align="right", dx=-14),
        Points(grip, TRACK, "muted", size=4.5),
        Handles("turn", grip, TRACK, "the view", "muted", step=(10 / DEGREES_PER_UNIT, 0)),
    ]
    x, y = Axis("", -REACH - 0.1, REACH + 0.1, ticks=()), Axis("loss (high ground squashed)", -4.65, 4.1, ticks=())
    description = f"The same ground as a shaded surface, turned by {number(lab.turn)} degrees."
    shape = (x.high - x.low) / (y.high - y.low)
    return Panel("hill", "From the side: height is loss", x, y, marks, description, shape, weight=1.05, aspect=1.05)


def _underfoot(lab: "Landscape", state: State) -> tuple[Array, Array, float]:
    """Where plain descent stands, which way is down, and how steeply. On level ground any way will do."""
    here = state.now[PLAIN, :, 0]
    gradient = lab.surface.gradient(*here)
    steepness = float(np.hypot(*gradient))
    return (here, -gradient / steepness, steepness) if steepness > 1e-12 else (here, np.array([1.0, 0.0]), 0.0)


def _slice_panel(lab: "Landscape", state: State) -> Panel:
    here, downhill, steepness = _underfoot(lab, state)
    stride, loss = lab.lr * steepness, lab.loss_of(here)
    x = Axis("distance in the downhill direction", -1, 1 if lab.fog and stride < 1 else 3)
    along = np.linspace(-SIGHT, SIGHT, 21) if lab.fog else np.linspace(x.low, x.high, 81)
    heights = lab.surface.height(*(here[:, None] + downhill[:, None] * along))
    top = max(2.2 * loss, 1.0) if lab.fog else max(min(float(heights.max()), 2.2 * loss + 1), 1.0)
    ends = np.array([-SIGHT, max(stride, SIGHT)])
    marks: list[Mark] = [
        Line(along, heights, "train", 2.5, label="ground"),
        Line(ends, loss - steepness * ends, "gradient", 2, dashed=True, label="slope"),
        Segments(0, loss, stride, loss, COLORS[PLAIN], 1.5, arrow=True, label="next step"),
    ]
    description = f"The slope is {number(steepness)}, so plain descent’s next step is {number(stride)} long."
    if lab.fog:
        marks.insert(0, boxes([x.low, SIGHT], -top, [-SIGHT, x.high], top, alpha=FOG_TINT, label="fog"))
    else:
        landing = lab.loss_of(here + stride * downhill)
        marks.append(Segments(stride, loss, stride, landing, COLORS[PLAIN], 1, dashed=True))
        marks.append(Points(stride, landing, COLORS[PLAIN], size=6, hollow=True))
        description += f" It takes the loss from {number(loss)} to {number(landing)}."
    marks.append(_ball(np.zeros(1), np.array([loss]), PLAIN))
    y = Axis("loss", -0.05 * top, top)
    return Panel("slice", "A slice under plain descent", x, y, marks, description, weight=1.05, aspect=1.4)


def _hundred_panel(lab: "Landscape", state: State, racer: int, ends: Array) -> Panel:
    ground, starts, now = lab.ground, lab.starts, state.now[racer]
    valley = ground.valley_of(ends)
    marks: list[Mark] = [ground.shading._replace(limits=(-1.6, 0.8)), ground.lines._replace(alpha=0.35)]
    names = VALLEY_NAMES[: len(ground.depths)]
    groups = [(index, VALLEY_COLORS[index], CLASS_SHAPES[index], f"to {name}") for index, name in enumerate(names)]
    counts = []
    for index, color, shape, name in [*groups, (-1, "muted", "cross", "none yet")]:
        chosen = valley == index
        if chosen.any():
            counts.append(f"{name}: {chosen.sum()}")
            marks.append(Segments(*_xy(starts[:, chosen]), *_xy(now[:, chosen]), color, 1, alpha=0.3))
            marks.append(Points(*_xy(starts[:, chosen]), color, shape, 5 if index >= 0 else 3, label=counts[-1]))
    marks.append(Points(*_xy(now), "ink", size=2.2, label="ball"))
    labels = [f"{name}: loss {number(round(depth, 2))}" for name, depth in zip(names, ground.depths, strict=True)]
    marks.append(Labels(*_xy(ground.bottoms), labels, dy=14, bold=True))
    title = f"{lab.names[racer][0].upper()}{lab.names[racer][1:]}: where each start leads"
    return Panel(f"hundred-{racer}", title, X, Y, marks, f"A hundred starts. {', '.join(counts)}.", 1, aspect=0.92)
