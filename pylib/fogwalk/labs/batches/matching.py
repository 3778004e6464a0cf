"""Four real training runs with their learning rates hidden, and a board on which to match them."""

from functools import lru_cache
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Handles, Labels, Line, Mark, Panel, Points, Scene, boxes

from .sales import SALES, valley
from .state import State

if TYPE_CHECKING:
    from .lab import Batches

RATES = ("0.002", "0.06", "1", "2")
LETTERS = "ABCD"
KEYS = tuple(f"curve_{letter.lower()}" for letter in LETTERS)
COLORS = ("class2", "class3", "class4", "class7")
UNPLACED = "none"
SHELVES = (UNPLACED, *RATES)  # of the board, from the bottom
BATCH_SIZE = 32
EPOCHS = 5
STEPS = EPOCHS * SALES // BATCH_SIZE
TOP = 50_000


def hidden_rates(order_seed: int) -> list[str]:
    """The rate behind each letter."""
    return [RATES[index] for index in np.random.default_rng(order_seed).permutation(len(RATES))]


def rate_at(height: float) -> str:
    return SHELVES[min(max(round(height), 0), len(RATES))]


def count_right(lab: "Batches") -> int:
    return sum(guess == rate for guess, rate in zip(lab.guesses, hidden_rates(lab.order_seed), strict=True))


@lru_cache(maxsize=8)
def losses_at(batches: ModuleType, rate: str, data_seed: int, order_seed: int) -> Array:
    """The loss on all the sales after each step, from weights of zero."""
    ground = valley(data_seed)
    path = ground.start(0, 0)[None]
    for epoch in range(EPOCHS):
        rng = np.random.default_rng([order_seed, epoch])
        steps = batches.walk_epoch(ground.network, path[-1], ground.examples, float(rate), BATCH_SIZE, rng)
        path = np.vstack([path, steps])
    return ground.losses(path)


def scene(lab: "Batches", state: State) -> Scene:
    return Scene([_curves_panel(lab, state), _board_panel(lab)])


def _curves_panel(lab: "Batches", state: State) -> Panel:
    marks: list[Mark] = []
    stories = []
    for letter, color, rate in zip(LETTERS, COLORS, hidden_rates(lab.order_seed), strict=True):
        losses = losses_at(lab.batches, rate, lab.data_seed, lab.order_seed)
        if leaves := losses[-1] > 10 * TOP:
            losses = losses[: np.flatnonzero(losses < TOP)[-1] + 2]
        # A jumpy curve is named at its tallest late spike, clear of the smooth one.
        late = len(losses) // 3
        peak = late + int(losses[late:].argmax())
        spike = bool(not leaves and peak > late and losses[peak] > losses[peak - 1])
        at = peak if spike else len(losses) - 1
        marks += [
            Line(np.arange(len(losses)), np.minimum(losses, 100 * TOP), color, 2.25),
            Labels(at, min(losses[at], 0.96 * TOP), letter, color, 15, "left", dx=6, dy=-16 * spike, bold=True),
        ]
        rises = int(np.sum(np.diff(losses) > 0.01 * losses[1:]))
        ending = "leaves the top of the plot" if leaves else f"ends at {lab.show_loss(losses[-1])}, with {rises} jumps"
        stories.append(f"{letter} {ending}.")
    own = lab.walkers[0].valley.losses(state.paths[0][: STEPS + 1])
    marks.append(Line(np.arange(len(own)), own, "train", 2, dashed=True, label="your own run, if you train"))
    x, y = Axis("step", 0, STEPS + 3, whole=True), Axis("loss", 10_000, TOP)
    title = "Four runs, four learning rates"
    return Panel("curves", title, x, y, marks, " ".join(stories), weight=1.7, aspect=1.1)


def _board_panel(lab: "Batches") -> Panel:
    rows = np.array([SHELVES.index(guess) for guess in lab.guesses], float)
    columns, shelves = np.arange(len(LETTERS), dtype=float), np.arange(1, len(SHELVES))
    marks: list[Mark] = [boxes(-0.6, shelves - 0.36, 3.6, shelves + 0.36, alpha=0.1)]
    for column, row, letter, color in zip(columns, rows, LETTERS, COLORS, strict=True):
        marks += [Points(column, row, color, size=15), Labels(column, row, letter, "paper", 15, bold=True)]
    marks.append(Handles("letter", columns, rows, "curve", ring=False, step=(0, 1)))
    right = count_right(lab)
    title = "Drag each letter to its rate"
    if UNPLACED not in lab.guesses:
        title = "All four are right" if right == len(RATES) else f"{right} of 4 right: try again"
    y = Axis("learning rate", -0.5, 4.5, ticks=tuple(enumerate(("?", *RATES))))
    placed = ", ".join(f"{letter}: {guess}" for letter, guess in zip(LETTERS, lab.guesses, strict=True))
    return Panel("board", title, Axis("", -0.6, 3.6, ticks=()), y, marks, f"{title}. {placed}.", aspect=1.3)
