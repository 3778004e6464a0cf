"""The pad, and what the network makes of what is on it."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.network import Signals
from fogwalk.scene import Axis, Images, Labels, Line, Mark, Panel, Points, boxes, percent, plural

if TYPE_CHECKING:
    from .lab import Digits

PAD = "pad"
PAD_HEIGHT = 1.5  # its width is 1


def pad(lab: "Digits") -> Panel:
    marks: list[Mark] = [boxes(0, 0, 1, PAD_HEIGHT, color="muted", alpha=0.06, outline=True)]
    description = "An empty pad to draw a digit on."
    if lab.strokes:
        x, down, starts = np.array(lab.strokes).T
        first = np.flatnonzero(starts)
        marks += [
            Points(x[first], down[first], size=4),
            Line(np.insert(x, first, np.nan), np.insert(down, first, np.nan), "ink", 8),
        ]
        description = f"Your drawing, in {plural(len(first), 'stroke')}."
    else:
        marks.append(Labels(0.5, [0.69, 0.81], ["Draw a digit", "here"], "muted", 15))
    axes = Axis("", 0, 1, ticks=()), Axis("", PAD_HEIGHT, 0, ticks=())
    return Panel(PAD, "Your turn", *axes, marks, description, 1 / PAD_HEIGHT, weight=1.15, aspect=1.1, touch="draw")


def answer(lab: "Digits", signals: Signals) -> Panel:
    """The 64 pixels, above a bar for each digit. The plot is square in pixels, 100 across by 170 high."""
    chances = signals.activations[-1][0]
    best, digits = int(chances.argmax()), np.arange(10)
    truth = int(lab.data.validation.targets[lab.example - 1].argmax())
    source = "your drawing" if lab.strokes else f"a real {truth}"
    color = "model" if lab.strokes or best == truth else "error"
    y = 95 - 10 * digits
    marks: list[Mark] = [
        Images(lab.pixels.reshape(8, 8), 0, 166, 50, 116, "ink", (0, 16), smooth=False, outline=True),
        Labels(25, 109, source, "muted", 11),
        Labels(78, 146, str(best), color, 40, bold=True),
        Labels(78, 122, f"{percent(chances[best])} sure", color, 12),
        Labels(4, y, [str(digit) for digit in digits]),
        boxes(11, y - 3.4, 100, y + 3.4, color="faint", alpha=0.6),
        boxes(11, y - 3.4, 11 + 89 * chances, y + 3.4, color="model", alpha=np.where(digits == best, 1, 0.5)),
    ]
    description = f"Shown {source} as 8 by 8 pixels, the network says {best}, and is {percent(chances[best])} sure."
    axes = Axis("probability, 0 to 100%", 0, 100, ticks=()), Axis("", 0, 170, ticks=())
    return Panel("answer", "What it sees and says", *axes, marks, description, shape=100 / 170, aspect=1.1)
