"""What the model thinks each postcode is worth, beside the rows that it is fed."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Labels, Line, Mark, Panel, Points, Readout, Scene, Segments, boxes

from .sales import POSTCODES, Valley
from .state import State

if TYPE_CHECKING:
    from .lab import Batches

HOUSE_COLUMNS = ("sq ft", "age", "beds")
CODES = np.array(POSTCODES)


def scene(lab: "Batches", state: State) -> Scene:
    ground = lab.walkers[0].valley
    samples = (ground.postcodes == CODES[:, None]).argmax(axis=1)  # one sale from each postcode
    readouts = [Readout("lowest possible", lab.show_loss(ground.lowest), "muted")]
    return Scene([_worth_panel(lab, ground, state.paths[0][-1], samples), _rows_panel(ground, samples)], readouts)


def _worth_panel(lab: "Batches", ground: Valley, parameters: Array, samples: Array) -> Panel:
    own = len(HOUSE_COLUMNS)
    adjusted = ground.prices - ground.design[:, :own] @ parameters[:own]
    worth = ground.design[samples, own:] @ parameters[own:]
    means = np.array([adjusted[ground.postcodes == code].mean() for code in CODES])
    sideways = np.linspace(-1.6, 1.6, len(adjusted))  # the sales are in random order
    marks: list[Mark] = [Points(ground.postcodes + sideways, adjusted, "muted", size=2, alpha=0.45, label="sale")]
    if lab.postcode != "category":
        marks.append(Line(CODES, worth, "model", 2))
    marks += [
        Segments(CODES, means, CODES, worth, "error", 3, label="error"),
        Segments(CODES - 3, means, CODES + 3, means, "ink", 2.5, label="their average"),
        Points(CODES, worth, "model", "diamond", 5, label="prediction"),
        Labels(CODES, [45, 1150] * 3, [str(code) for code in CODES], "muted", 11),
    ]
    x = Axis("postcode, on a number line", CODES[0] - 11, CODES[-1] + 11, ticks=())
    y = Axis("price of an average house ($1,000)", 0, 1200)
    description = "Predicted and real prices, in $1,000, adjusted to a house of average size and age. " + " ".join(
        f"{code}: {guess:.0f} against {mean:.0f}." for code, guess, mean in zip(CODES, worth, means, strict=True)
    )
    return Panel("worth", "The same house in six postcodes", x, y, marks, description, weight=1.2, aspect=1.05)


def _rows_panel(ground: Valley, samples: Array) -> Panel:
    cells = ground.columns[samples]
    extra = cells.shape[1] - len(HOUSE_COLUMNS)
    category = extra == len(CODES)
    centres = np.array([0.9, 2.4, 3.7, *(5 + np.arange(extra) if category else [7.5] * extra)])
    x, y = np.meshgrid(centres, np.arange(1.0, len(samples) + 1))
    marks: list[Mark] = [
        boxes(0, y[:, 0] - 0.42, 10.6, y[:, 0] + 0.42, alpha=0.08),
        Labels(centres[:3], 0.15, HOUSE_COLUMNS, "muted", 11, bold=True),
    ]
    if extra:
        heading = "is the postcode 98…" if category else "postcode"
        marks.append(Labels(7.5, -0.35 if category else 0.15, heading, "model", 11, bold=True))
    if category:
        marks += [
            Labels(centres[3:], 0.15, [str(code)[2:] for code in CODES], "model", 10.5, bold=True),
            boxes(centres[3:] - 0.42, y[:, 0] - 0.36, centres[3:] + 0.42, y[:, 0] + 0.36, color="model", alpha=0.3),
        ]
    marks.append(Labels(x.ravel(), y.ravel(), [f"{cell:.0f}" for cell in cells.ravel()], size=12.5))
    description = f"Six sales as rows of {cells.shape[1]} numbers. The model has one weight for each column."
    axes = Axis("", 0, 10.6, ticks=()), Axis("", 6.6, -0.7, ticks=())
    return Panel("rows", f"What the model is fed: {cells.shape[1]} columns", *axes, marks, description, aspect=1.4)
