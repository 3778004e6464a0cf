"""Several networks at once: rivals ranked by a peeked test set, and a ladder of sizes."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.network import count_parameters
from fogwalk.scene import Axis, Labels, Mark, Panel, Points, Readout, Scene, Segments, boxes
from fogwalk.scene.axes import round_up

from .deal import HELD_OUT
from .state import State

if TYPE_CHECKING:
    from .lab import Splits


def place_of(errors: Array, index: int) -> int:
    return int(np.sum(errors < errors[index])) + 1


def best_of_many(lab: "Splits", state: State) -> Scene:
    peeked, fresh, winner = state.held, state.fresh, lab.shown(state)
    count, claimed = len(peeked), lab.show_loss(peeked[winner])
    # The rivals stand a little apart, so that equal scores do not hide each other.
    aside = np.linspace(-0.07, 0.07, count + 2)[1:-1]
    marks: list[Mark] = []
    description = f"{count} models. The winner on the peeked test set has an error of {claimed}."
    readouts = [Readout("peeked", claimed, "test")]
    if fresh is None:
        marks += [boxes(0.88, 0, 1.12, 1e4, alpha=0.08), Labels(1, float(peeked.mean()), "?", "muted", 30, bold=True)]
    else:
        real, place = lab.show_loss(fresh[winner]), f"{place_of(fresh, winner)} of {count}"
        marks += [
            Segments(aside, peeked, 1 + aside, fresh, "muted", 1, alpha=0.25),
            Points(1 + aside, fresh, "test", size=3.5, alpha=0.6),
            Segments(aside[winner], peeked[winner], 1 + aside[winner], fresh[winner], "model", 3),
            Points(1 + aside[winner], fresh[winner], "model", "star", 7),
            Labels(1.09, fresh[winner], real, "model", 15, "left", dx=6, dy=8, bold=True),
            Labels(1.09, fresh[winner], place, "model", 11, "left", dx=6, dy=-9),
        ]
        description += f" On fresh sales it has {real}, and comes {place}."
        readouts.append(Readout("fresh", real, "test"))
    marks += [
        Points(aside, peeked, "test", size=3.5, alpha=0.6, label="a model"),
        Points(aside[winner], peeked[winner], "model", "star", 7, label="the winner, picked by peeking"),
        Labels(-0.09, peeked[winner], claimed, "model", 15, "right", dx=-6, dy=8, bold=True),
        Labels(-0.09, peeked[winner], f"1 of {count}", "model", 11, "right", dx=-6, dy=-9),
    ]
    names = (0, f"{HELD_OUT['peeked']} test sales"), (1, f"{HELD_OUT['fresh']} fresh sales")
    every = peeked if fresh is None else np.concatenate([peeked, fresh])
    # Better is up, so that a model that does worse is seen to fall.
    y = Axis("worse  ←  typical miss (%)  →  better", 5 * (every.max() // 5) + 5, 5 * ((every.min() - 1) // 5))
    x = Axis("", -0.55, 1.55, ticks=names)
    title = "Pick the best test score. Does it last?"
    return Scene([Panel("rivals", title, x, y, marks, description, aspect=0.95)], readouts)


def sizes(lab: "Splits", state: State) -> Scene:
    columns = np.arange(len(lab.networks), dtype=float)
    counts = [count_parameters(network) for network in lab.networks]
    training, validation, best = state.training, state.held, int(state.held.argmin())
    marks: list[Mark] = [
        boxes(columns - 0.2, training, columns + 0.2, validation, color="error", alpha=0.15, label="gap"),
        Segments(columns - 0.2, training, columns + 0.2, training, "train", 2.5),
        Segments(columns - 0.2, validation, columns + 0.2, validation, "held", 2.5),
        Points(columns, training, "train", size=5, label="training"),
        Points(columns, validation, "held", "diamond", 5, label="validation"),
        Labels(columns, np.maximum(training, validation), [f"{each:.1f}" for each in validation], "held", dy=15),
        Labels(0, 0, "linear", "muted", 11, dy=10),
    ]
    if state.epoch:
        marks.append(Points(best, validation[best], "model", "star", 8, label="best on validation"))
    x = Axis("parameters in the network", -0.6, len(columns) - 0.4, ticks=tuple(enumerate(map(str, counts))))
    y = Axis("typical miss (%)", 0, round_up(max(50, 1.1 * max(validation.max(), training.max()))))
    description = "Training and validation error by parameters. " + " ".join(
        f"{count}: {lab.show_loss(low)} and {lab.show_loss(high)}."
        for count, low, high in zip(counts, training, validation, strict=True)
    )
    title = f"Seven networks learn the same {lab.sales} sales"
    readouts = [Readout("best on validation", lab.show_loss(validation[best]), "held")]
    return Scene([Panel("sizes", title, x, y, marks, description, aspect=1)], readouts)
