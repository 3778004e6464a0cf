"""Look closer: one reading with its numbers, and the digits that it gets wrong."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.scene import Axis, Block, Images, Labels, Mark, Panel, Steps, number, percent

from .deal import HELD_OUT
from .state import DESIGN, UNITS, State

if TYPE_CHECKING:
    from .lab import Digits

COLUMNS, ROWS = 6, 2
ROW = 1.35


def details(lab: "Digits", state: State) -> list[Block]:
    return [_reading(lab, state), _mistakes(lab, state)]


def _reading(lab: "Digits", state: State) -> Steps:
    _, (sums, scores), (hidden, chances) = lab.read(state)
    unit, best = int(sums.argmax()), int(chances.argmax())
    first, last = (layer.biases for layer in lab.network.layers_of(DESIGN, state.parameters))
    total, score = sums[0, unit], scores[0, best]
    softmax = f"{number(np.exp(score), 4)} ÷ {number(np.exp(scores[0]).sum(), 4)} = {percent(chances[0, best], 1)}"
    return Steps(
        "Reading the digit shown",
        [
            (
                f"Hidden unit {unit + 1}, the keenest",
                f"64 pixels × their weights add up to {number(total - first[unit])}, and its bias makes that "
                f"{number(total)}. Negative totals become 0, so {np.count_nonzero(hidden)} of {UNITS} units respond.",
            ),
            (
                f"The score for {best}",
                f"{UNITS} responses × their weights add up to {number(score - last[best])}, and its bias makes that "
                f"{number(score)}. The next best score is {number(np.sort(scores[0])[-2])}.",
            ),
            ("Softmax", f"exp({number(score, 5)}) ÷ the sum of exp(score) over all ten = {softmax}"),
        ],
    )


def _mistakes(lab: "Digits", state: State) -> Panel:
    truth, guesses = lab.validation_answers(state)
    wrong = np.flatnonzero(truth != guesses)
    shown = wrong[: COLUMNS * ROWS]
    row, column = np.divmod(np.arange(len(shown)), COLUMNS)
    top = (ROWS - row) * ROW
    pixels = lab.data.pixels_of(lab.data.validation.inputs[shown]).reshape(-1, 8, 8)
    texts = [f"{truth[index]} as {guesses[index]}" for index in shown]
    marks: list[Mark] = [
        Images(pixels, column + 0.06, top, column + 0.94, top - 0.88, "ink", (0, 16), smooth=False, outline=True),
        Labels(column + 0.5, top - 1.07, texts, "error"),
    ]
    title = f"It misreads {len(wrong)} of {HELD_OUT} validation digits"
    axes = Axis("", 0, COLUMNS, ticks=()), Axis("", 0, ROWS * ROW, ticks=())
    description = f"{title}: {', '.join(texts)}."
    return Panel("mistakes", title, *axes, marks if texts else [], description, COLUMNS / (ROWS * ROW), aspect=1.9)
