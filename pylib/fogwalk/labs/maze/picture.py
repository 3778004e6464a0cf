"""The maze, with value spreading back from the goal, beside the values along the shortest way."""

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
    Readout,
    Scene,
    Segments,
    boxes,
    number,
    plural,
)  # fmt: skip

from .grid import ACROSS, COLUMNS, MOVES, ROWS, SQUARES, UP, Grid, X, Y, name_of
from .state import State

if TYPE_CHECKING:
    from .lab import Maze

ACROSS_AXIS = Axis("", 0.5, COLUMNS + 0.5, ticks=())
UP_AXIS = Axis("", 0.5, ROWS + 0.5, ticks=())
TILE, ARROW = 0.48, 0.23  # half their lengths, in squares


def scene(lab: "Maze", state: State) -> Scene:
    values = values_of(lab.grid, state.q)
    readouts = [Readout("squares valued", str(np.count_nonzero(values)), "model")]
    if state.path is not None:
        readouts.append(Readout("last walk", plural(len(state.path) - 1, "step"), "train"))
    return Scene([_maze_panel(lab, state, values), _route_panel(lab, values)], readouts)


def values_of(grid: Grid, q: Array) -> Array:
    """Each square's best value, or zero where the walker cannot now make a move."""
    return np.where(grid.solid | (np.arange(SQUARES) == grid.goal), 0, q.max(axis=1))


def tiles(squares: Array, color: str, alpha: float | Array, label: str = "") -> Mark:
    x, y = X[squares], Y[squares]
    return boxes(x - TILE, y - TILE, x + TILE, y + TILE, color=color, alpha=alpha, label=label)


def floor_and_walls(grid: Grid) -> list[Mark]:
    return [
        tiles(~grid.solid, "faint", 0.45),
        tiles(grid.solid, "muted", 0.7, "wall"),
        tiles(np.array([grid.goal]), "held", 0.2),
    ]


def start_and_goal(grid: Grid) -> list[Mark]:
    ends = [grid.start, grid.goal]
    return [
        Points(float(X[grid.goal]), float(Y[grid.goal]), "held", "star", 6.5),
        Labels(X[ends], Y[ends] + 0.37, ["start", "goal"], size=10, bold=True),
    ]


def _maze_panel(lab: "Maze", state: State, values: Array) -> Panel:
    grid, known = lab.grid, np.flatnonzero(values)
    marks = floor_and_walls(grid)
    if not grid.route:
        marks.append(tiles(np.isfinite(grid.distance), "error", 0.25, "walled off"))
    marks.append(tiles(known, "model", 0.06 + 0.46 * values[known], "value"))
    if lab.show_walk and state.path is not None:
        marks.append(_walk(state.path))
    marks += _arrows(state, known)
    marks += [
        Labels(
            X[known] + 0.44, Y[known] - 0.46, [_short(value) for value in values[known]], size=10, align="right", dy=5
        ),
        *start_and_goal(grid),
        Handles("start", float(X[grid.start]), float(Y[grid.start]), "the start", "ink", step=(1, 1)),
        Handles("goal", float(X[grid.goal]), float(Y[grid.goal]), "the goal", "held", step=(1, 1)),
    ]
    first = (
        f"say to go {MOVES[state.q[grid.start].argmax()]} first" if values[grid.start] else "have not reached the start"
    )
    description = (
        f"A maze of {COLUMNS} columns and {ROWS} rows, counted from the bottom left. Walls: {len(grid.walls)}. "
        f"The start is at {name_of(grid.start)}, and the goal at {name_of(grid.goal)}. "
        f"Squares with an arrow: {len(known)}. The arrows {first}."
    )
    return Panel(
        "maze", "The maze, and what the walker has learned", ACROSS_AXIS, UP_AXIS, marks, description,
        shape=COLUMNS / ROWS, weight=2.1, aspect=1.2, touch="tap", step=(1, 1),
    )  # fmt: skip


def _short(value: float) -> str:
    return "<.01" if value < 0.005 else "1" if value >= 0.995 else f"{value:.2f}".removeprefix("0")


def _walk(path: Array) -> Line:
    """Each visit is set a little off centre, so that a square crossed many times shows as a tangle."""
    spread = min(0.1 + len(path) / 800, 0.32)
    across, up = np.random.default_rng(0).uniform(-spread, spread, (2, len(path)))
    width, alpha = (1, min(0.35, 700 / len(path))) if len(path) > 500 else (1.25, 0.55) if len(path) > 60 else (2, 0.55)
    return Line(X[path] + across, Y[path] + up, "train", width, alpha=alpha, label="last walk")


def _arrows(state: State, known: Array) -> list[Mark]:
    """One for each best move. Those that the last walk made or turned stand out."""
    best = _best_moves(state.q)
    which, moves = np.nonzero(best[known])
    squares = known[which]
    fresh = ~_best_moves(state.q if state.before is None else state.before)[squares, moves]
    x, y, across, up = X[squares], Y[squares], ARROW * ACROSS[moves], ARROW * UP[moves]
    ends = np.array([x - across, y - up, x + across, y + up])
    styles = ((~fresh, "model", 2.5, "best move"), (fresh, "gradient", 3.5, "just learned"))
    return [
        Segments(ends[0, kept], ends[1, kept], ends[2, kept], ends[3, kept], color, width, arrow=True, label=label)
        for kept, color, width, label in styles
    ]


def _best_moves(q: Array) -> Array:
    return np.asarray((q == q.max(axis=1, keepdims=True)) & (q > 0))


def _route_panel(lab: "Maze", values: Array) -> Panel:
    squares = lab.grid.route[:-1]
    steps = np.arange(len(squares))
    true = lab.discount ** steps[::-1]
    marks: list[Mark] = [
        boxes(steps - 0.4, 0, steps + 0.4, values[squares], color="model", alpha=0.6, label="learned"),
        Line(steps, true, "muted", 1.5, dashed=True, label="true value"),
    ]
    x = Axis("steps from the start", -0.7, max(len(squares), 1) + 0.7, whole=True)
    if squares:
        marks.append(Points(len(squares), 1, "held", "star", 7))
        description = (
            f"Along the shortest way, {np.count_nonzero(values[squares])} of {len(squares)} squares have a value. "
            f"The start's is {number(values[squares[0]])}, and its true value is {number(true[0])}."
        )
    else:
        description = "There is no way to walk."
        marks, x = [Labels(0.5, 0.55, description, "muted")], x._replace(ticks=())
    return Panel("route", "Along the shortest way", x, Axis("value", 0, 1.08), marks, description, aspect=1.9)
