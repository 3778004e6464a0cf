"""The whole table of values, and one update with the numbers filled in."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.scene import Block, Panel, Points, Polygons, Steps, as_shown, number

from .grid import ACROSS, COLUMNS, MOVES, ROWS, UP, X, Y, name_of
from .picture import ACROSS_AXIS, UP_AXIS, floor_and_walls, start_and_goal, values_of
from .state import State

if TYPE_CHECKING:
    from .lab import Maze


def details(lab: "Maze", state: State) -> list[Block]:
    if not lab.walkable:
        return []
    steps, square = _update(lab, state)
    return [steps, _table_panel(lab, state, square)]


def _update(lab: "Maze", state: State) -> tuple[Steps, int]:
    grid, q = lab.grid, state.q
    rewards = (grid.leads_to == grid.goal).astype(float)
    best_next = values_of(grid, q)[grid.leads_to]
    targets = rewards + lab.discount * best_next
    # Of the moves along the shortest way, the one that has most to learn.
    squares = np.array(grid.route[:-1])
    moves = (grid.leads_to[squares] == np.array(grid.route[1:])[:, None]).argmax(axis=1)
    most = np.abs(targets - q)[squares, moves].argmax()
    at = int(squares[most]), int(moves[most])
    updated = lab.qlearning.update(q[at], rewards[at], best_next[at], lab.lr, lab.discount)
    value, target, error = number(q[at]), number(targets[at]), number(as_shown(targets[at]) - as_shown(q[at]))
    parts = f"{number(rewards[at])} + {number(lab.discount)} × {number(best_next[at])}"
    lines = [
        ("Predict", f"Going {MOVES[at[1]]} from the ringed square ({name_of(at[0])}) is now valued at {value}"),
        (
            "Target",
            f"reward + discount × best next value = {parts} = {target}",
        ),
        ("Error", f"{target} − {value} = {error}"),
        ("Update", f"{value} + {number(lab.lr)} × ({error}) = {number(updated)}"),
    ]
    return Steps("What one move would teach", lines), at[0]


def _table_panel(lab: "Maze", state: State, ringed: int) -> Panel:
    known = np.flatnonzero(values_of(lab.grid, state.q))
    which, moves = np.nonzero(state.q[known])
    squares = known[which]
    x, y, across, up = X[squares], Y[squares], ACROSS[moves], UP[moves]
    ahead, aside = np.array([[0.46], [0.19], [0.19]]), np.array([[0], [0.18], [-0.18]])  # a triangle's corners
    pointers = Polygons(
        (x + ahead * across - aside * up).T, (y + ahead * up + aside * across).T,
        "model", 0.08 + 0.85 * state.q[squares, moves], label="stronger is worth more",
    )  # fmt: skip
    ring = Points(float(X[ringed]), float(Y[ringed]), "gradient", size=7, hollow=True, label="worked example")
    marks = [*floor_and_walls(lab.grid), pointers, ring, *start_and_goal(lab.grid)]
    description = f"A pointer for each move from each square. Moves with a value above zero: {len(moves)}."
    title = "The whole model: four values a square"
    return Panel("table", title, ACROSS_AXIS, UP_AXIS, marks, description, shape=COLUMNS / ROWS, aspect=1.3)
