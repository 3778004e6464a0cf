"""Each penguin tied to a centre, on that centre's territory, beside the groups counted out."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import (
    CLASS_COLORS,
    CLASS_SHAPES,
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
    percent,
    plural,
)  # fmt: skip

from . import working
from .colony import SPECIES
from .state import ASSIGNED, LETTERS, MOVED, State
from .territory import territory

if TYPE_CHECKING:
    from .lab import Clusters

# The species take the first three colours and shapes, so that no group is mistaken for one.
GROUP_COLORS = ("class3", "class5", "class4", "class7", "class6", "class8")
GROUP_SHAPES = CLASS_SHAPES[len(SPECIES) :]
FRAME = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
PER_ROW = 22  # penguins, when the groups are counted out
HEADING = 2.2  # rows


def scene(lab: "Clusters", state: State) -> Scene:
    nearest = lab.nearest(state)
    # Just after a move, each penguin is still in the group that it joined before it.
    groups = state.groups if state.stage == MOVED and state.groups is not None else nearest
    readouts = []
    if state.groups is not None:
        readouts.append(Readout("switching", str(int(np.sum(nearest != state.groups)))))
    if lab.reveal:
        readouts.append(Readout("with own species", percent(lab.birds.matches(groups, lab.k).mean())))
    below = [working.steps(lab, state)] if state.stage else []
    return Scene([_map_panel(lab, state, groups), _tally_panel(lab, state, groups)], readouts, below)


def _penguins(lab: "Clusters", state: State, places: Array, groups: Array, size: float) -> list[Points]:
    """One mark for each species once they are revealed; before that, one for each group."""
    x, y = places.T
    if lab.reveal:
        kinds, styles = lab.birds.species, zip(SPECIES.values(), CLASS_COLORS, CLASS_SHAPES, strict=False)
    elif state.groups is None and not state.stage:
        return [Points(x, y, "muted", "square", 0.9 * size, label="penguin")]
    else:
        kinds, styles = groups, zip(LETTERS[: lab.k], GROUP_COLORS, GROUP_SHAPES, strict=False)
    return [
        Points(x[kinds == kind], y[kinds == kind], color, shape, size, label=name)
        for kind, (name, color, shape) in enumerate(styles)
    ]


def _map_panel(lab: "Clusters", state: State, groups: Array) -> Panel:
    birds = lab.birds
    centres = birds.scaler.undo(state.centres)
    (x, y), (across, up) = birds.measured.T, centres.T
    marks: list[Mark] = [
        *_territories(lab, state),
        Segments(x, y, across[groups], up[groups], "muted", 0.75, alpha=0.3, label="distance"),
        *_penguins(lab, state, birds.measured, groups, 3.2),
    ]
    if state.stage == ASSIGNED and state.groups is not None:
        switched = groups != state.groups
        marks.append(Points(x[switched], y[switched], "gradient", size=6, hollow=True, label="switched"))
    elif lab.reveal:
        odd = ~birds.matches(groups, lab.k)
        marks.append(Points(x[odd], y[odd], "error", size=6.5, hollow=True, alpha=0.8, label="odd one out"))
    marks += _trails(birds.scaler.undo(state.trail))
    marks += [
        Points(across, up, "paper", size=13, alpha=0.85),
        Handles("centre", across, up, "centre"),
        Points(across, up, "model", size=8, label="centre"),
        Labels(across, up, list(LETTERS[: lab.k]), "paper", 11, bold=True),
    ]
    if state.stage == ASSIGNED:
        aims = birds.scaler.undo(lab.kmeans.move(birds.points, groups, state.centres))
        marks.append(Points(aims[:, 0], aims[:, 1], "ink", "plus", 6, label="average"))
    places = "; ".join(f"{LETTERS[group]} at {working.place(centre)}" for group, centre in enumerate(centres))
    description = f"{len(x)} penguins by {birds.x.label} and {birds.y.label}, and {plural(lab.k, 'centre')}: {places}."
    title = "The penguins, with their species" if lab.reveal else "The penguins, species hidden"
    return Panel("map", title, birds.x, birds.y, marks, description, shape=birds.shape, weight=1.9, aspect=0.98)


def _territories(lab: "Clusters", state: State) -> list[Mark]:
    marks: list[Mark] = []
    frame = lab.birds.at(FRAME)
    for group in range(lab.k):
        x, y = lab.birds.scaler.undo(territory(state.centres, group, frame)).T
        if len(x) and not lab.reveal:
            marks.append(Polygons(x[None], y[None], GROUP_COLORS[group], 0.1))
        if len(x):
            marks.append(Line(np.append(x, x[0]), np.append(y, y[0]), "model", 1, alpha=0.5))
    return marks


def _trails(trail: Array) -> list[Mark]:
    before, after = trail[:-1].reshape(-1, 2), trail[1:].reshape(-1, 2)
    return [
        Segments(before[:, 0], before[:, 1], after[:, 0], after[:, 1], "model", 2),
        Points(before[:, 0], before[:, 1], "model", size=3),
    ]


def _tally_panel(lab: "Clusters", state: State, groups: Array) -> Panel:
    census = lab.birds.census(groups, lab.k)
    places = np.zeros((len(groups), 2))
    tops, headings, top = [], [], 0.0
    for group, counts in enumerate(census):
        members = np.flatnonzero(groups == group)
        if lab.reveal:
            species = lab.birds.species[members]
            members = members[np.lexsort((species, -counts[species]))]
        row, column = np.divmod(np.arange(len(members)), PER_ROW)
        places[members] = np.column_stack([column + 0.5, top - HEADING - row])
        tops.append(top - 1)
        headings.append(f"{LETTERS[group]}: {_contents(counts) if lab.reveal else plural(len(members), 'penguin')}")
        top -= HEADING + -(-len(members) // PER_ROW)
    unlabelled = [mark._replace(label="") for mark in _penguins(lab, state, places, groups, 4)]
    marks: list[Mark] = [*unlabelled, Labels(0, tops, headings, size=12, align="left")]
    # The height allows for every group's last row being short, so that it holds still under a drag.
    height = len(groups) / PER_ROW + lab.k * (HEADING + 1)
    x, y = Axis("", 0, PER_ROW, ticks=()), Axis("", -height, 0, ticks=())
    return Panel("tally", "Who is in each group", x, y, marks, f"{'. '.join(headings)}.", aspect=1.35 - lab.k / 14)


def _contents(counts: Array) -> str:
    ranked = sorted(zip(counts.tolist(), SPECIES.values(), strict=True), reverse=True)
    named = [f"{count} {name}" for count, name in ranked if count]
    if len(named) > 2:
        named[1:] = [f"{ranked[1][0] + ranked[2][0]} others"]
    return ", ".join(named) or "empty"
