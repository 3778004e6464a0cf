"""The arithmetic of an epoch, with the numbers filled in."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Block, Line, Mark, Panel, Points, Steps, Table, number, plural

from .colony import SPECIES, STARTS
from .state import ASSIGNED, LETTERS, State

if TYPE_CHECKING:
    from .lab import Clusters


def place(point: Array) -> str:
    return f"({number(point[0])}, {number(point[1])})"


def steps(lab: "Clusters", state: State) -> Steps:
    """The epoch being walked through, as far as it has got."""
    assigning = state.stage == ASSIGNED
    groups = lab.nearest(state) if assigning or state.groups is None else state.groups
    sizes = ", ".join(f"{size} to {LETTERS[group]}" for group, size in enumerate(np.bincount(groups, minlength=lab.k)))
    centres = ", ".join(
        f"{LETTERS[group]} {place(at)}" for group, at in enumerate(lab.birds.scaler.undo(state.centres))
    )
    lines = [
        ("Assign", f"To the nearest centre: {sizes}"),
        ("Move", "" if assigning else f"To the averages: {centres}"),
    ]
    return Steps("", lines, state.stage - 1)


def details(lab: "Clusters", state: State) -> list[Block]:
    blocks: list[Block] = [_one_penguin(lab, state), _elbow(lab, state)]
    if lab.reveal:
        census = lab.birds.census(lab.nearest(state), lab.k)
        rows = [(LETTERS[group], *map(str, counts)) for group, counts in enumerate(census)]
        blocks.append(Table("Groups against species", ("group", *SPECIES.values()), rows))
    return blocks


def _one_penguin(lab: "Clusters", state: State) -> Steps:
    birds, groups = lab.birds, lab.nearest(state)
    point, group = birds.points[0], int(groups[0])
    distances = lab.kmeans.squared_distances(birds.points, state.centres)
    members = birds.points[groups == group]
    moved = lab.kmeans.move(birds.points, groups, state.centres)[group]
    scaled = f", which standardises to {place(point)}" if lab.standardise else ""
    lines = [("Measure", f"{place(birds.measured[0])}{scaled}")]
    for index, centre in enumerate(state.centres):
        squares = " + ".join(f"({number(gap)})²" for gap in point - centre)
        lines.append((f"To {LETTERS[index]}", f"{squares} = {number(distances[0, index])}"))
    total = distances.min(axis=1).sum()
    lines += [
        ("Assign", f"{LETTERS[group]} is nearest, and gets {plural(len(members), 'penguin')} in all"),
        (
            "Move",
            f"{LETTERS[group]} goes to their average: {place(members.sum(axis=0))} ÷ {len(members)} = {place(moved)}",
        ),
        ("Loss now", f"{number(total, 4)} ÷ {len(groups)} = {number(total / len(groups))}"),
    ]
    return Steps("The next epoch, for the first penguin", lines)


def _elbow(lab: "Clusters", state: State) -> Panel:
    ks = list(range(1, len(LETTERS) + 1))
    losses = [lab.best(k).loss for k in ks]
    now = lab.measure(state)["loss"]
    marks: list[Mark] = [
        Line(ks, losses, "train", label=f"best of {STARTS} starts"),
        Points(ks, losses, "train"),
        Points(lab.k, now, "model", "diamond", 5.5, label="your model now"),
    ]
    x, y = Axis("groups (k)", 0.5, len(ks) + 0.5, whole=True), Axis("loss", 0, 1.1 * max(now, *losses))
    description = f"The lowest loss found for 1 to {len(ks)} groups: {', '.join(map(number, losses))}."
    return Panel("elbow", "How many groups?", x, y, marks, description, aspect=1.7)
