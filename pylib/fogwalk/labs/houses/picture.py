"""The sales with the model's line, beside the valley of the loss."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.labs import History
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

from . import working
from .state import State

if TYPE_CHECKING:
    from .lab import Houses

AREA = Axis("floor area (1,000 sq ft)", 0, 3.2)
PRICE = Axis("price ($1,000)", 0, 720)
# The plot is square, so this much price looks as long as one unit of area.
PRICE_PER_AREA_UNIT = PRICE.high / AREA.high


def scene(lab: "Houses", state: State, history: History) -> Scene:
    readouts = [Readout("w", number(state.w, 6), "model")]
    if not lab.sales:
        return Scene([_sales_panel(lab, state)], readouts)
    readouts.append(Readout("gradient", number(lab.slope_at(state.w), 5), "gradient"))
    below = [working.steps(lab, state)] if state.stage else []
    return Scene([_sales_panel(lab, state), _valley_panel(lab, state, history)], readouts, below)


def _sales_panel(lab: "Houses", state: State) -> Panel:
    x, y, w = lab.x, lab.y, state.w
    guess = lab.linear.predict(w, x)
    marks: list[Mark] = []
    if lab.kind == "mse":
        # Each square lies on the side away from the line, so that it hides nothing.
        marks.append(boxes(x, y, x + (guess - y) / PRICE_PER_AREA_UNIT, guess, color="error", alpha=0.13))
    grip = min(2.8, 660 / w) if w > 0 else 2.8
    marks += [
        Segments(x, y, x, guess, "error", 2.5, label="error"),
        Line([0, AREA.high], [0, w * AREA.high], "model", 2.5, label="prediction"),
        Points(x, guess, "model", size=3),
        Points(x, y, "ink", "square", 5, label="sale"),
        Handles("sale", x, y, "sale", "ink", ring=False, removable=True, step=(0.05, 10)),
    ]
    if lab.frozen:
        marks += _new_house(lab, w)
    else:
        marks.insert(-1, Handles("line", grip, max(w * grip, 0), "the line", step=(0, 5 * grip)))
    low = int(np.sum(guess < y))
    description = f"{plural(len(x), 'sale')} and the line price = {number(w, 4)} × area. It passes below {low} of them."
    return Panel(
        "sales",
        "The model: price = w × area",
        AREA,
        PRICE,
        marks,
        description,
        shape=1,
        weight=1.15,
        aspect=1.15,
        touch="tap",
    )


def _new_house(lab: "Houses", w: float) -> list[Mark]:
    price = float(lab.linear.predict(w, np.array([lab.area]))[0])
    shown = min(max(price, 0), PRICE.high)
    return [
        Line([lab.area, lab.area, 0], [0, price, price], "test", 1.5, dashed=True),
        Points(lab.area, price, "test", "diamond", 6, label="new house"),
        Labels(0, min(shown, 670), f"${number(price * 1000, 1)}", "test", 13, "left", dx=6, dy=12, bold=True),
        Handles("house", lab.area, shown, "the new house", "test", step=(0.05, 0)),
    ]


def _valley_panel(lab: "Houses", state: State, history: History) -> Panel:
    w, loss, slope = state.w, lab.loss_at(state.w), lab.slope_at(state.w)
    trail = [moment.metrics["w"] for moment in history[-12:] if moment.metrics]
    # The view widens in jumps, so that it holds still under a drag.
    middle = round(lab.best / 50) * 50
    reach = 100.0
    while reach < max(abs(each - middle) for each in trail):
        reach *= 2
    x = Axis("w ($ per sq ft)", middle - 1.1 * reach, middle + 1.1 * reach)
    ws = np.sort(np.append(np.linspace(x.low, x.high, 61), lab.best))
    losses = np.array([lab.loss_at(each) for each in ws])
    top = max(float(losses.max()), 1e-9)
    y = Axis(f"loss ({lab.kind.upper()})", -0.05 * top, top)
    ends = np.array([w - reach / 3, w + reach / 3])
    heights = [lab.loss_at(each) for each in trail]
    marks: list[Mark] = [
        Line(ws, losses, "train", label="loss"),
        Line(trail, heights, "model", 1, alpha=0.45),
        Points(trail[:-1], heights[:-1], "model", size=3, alpha=0.45),
        Line(ends, loss + slope * (ends - w), "gradient", 3, label="slope here"),
        Points(w, loss, "model", size=5.5, label="w now"),
    ]
    if not lab.frozen:
        marks.append(Handles("w", w, loss, "w", step=(5, 0)))
    way = "is flat" if abs(slope) < 1e-3 else f"falls to the {'right' if slope < 0 else 'left'}"
    description = f"The loss for every w. At w = {number(w, 4)} it is {lab.show_loss(loss)}, and the ground {way}."
    return Panel("valley", "The loss for every w", x, y, marks, description, aspect=1.7, touch="tap")
