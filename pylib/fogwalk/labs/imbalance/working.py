"""The scores worked out from the confusion matrix, and what every other threshold would do."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Block, Line, Mark, Panel, Points, Steps, Table, number, percent
from fogwalk.scene.axes import round_up

from .tally import Tally

if TYPE_CHECKING:
    from .lab import Imbalance


def details(lab: "Imbalance", tally: Tally) -> list[Block]:
    matrix = [
        ("legitimate", f"{tally.passed:,}", f"{tally.false_alarms:,}"),
        ("fraud", f"{tally.missed:,}", f"{tally.caught:,}"),
    ]
    return [
        Steps("The scores at this threshold", _lines(lab, tally)),
        Table("The confusion matrix", ("really", "no alarm", "alarm"), matrix),
        _trade_panel(tally),
        _bill_panel(lab, tally),
    ]


def bill(lab: "Imbalance", tally: Tally) -> float:
    return tally.missed * lab.miss_cost + tally.false_alarms * lab.alarm_cost


def count_above(chances: Array, thresholds: Array) -> Array:
    return len(chances) - np.searchsorted(np.sort(chances), thresholds, side="right")


def _lines(lab: "Imbalance", tally: Tally) -> list[tuple[str, str]]:
    caught = f"{tally.caught:,}"
    precision = "no alarms, so no answer" if tally.precision is None else percent(tally.precision, 1)
    return [
        ("Accuracy", f"({tally.passed:,} + {caught}) ÷ {tally.total:,} = {percent(tally.accuracy, 1)}"),
        ("Recall", f"{caught} ÷ ({caught} + {tally.missed:,}) = {percent(tally.recall, 1)}"),
        ("Precision", f"{caught} ÷ ({caught} + {tally.false_alarms:,}) = {precision}"),
        (
            "The bill",
            f"{tally.missed:,} × ${number(lab.miss_cost)} + {tally.false_alarms:,} × ${number(lab.alarm_cost)} "
            f"= ${bill(lab, tally):,.0f}",
        ),
    ]


def _trade_panel(tally: Tally) -> Panel:
    # A threshold just under each fraud in turn, the most suspicious first.
    thresholds = np.nextafter(np.sort(tally.frauds)[::-1], -1)
    caught = count_above(tally.frauds, thresholds)
    precision = caught / (caught + count_above(tally.legitimate, thresholds))
    marks: list[Mark] = [Line(100 * caught / len(caught), 100 * precision, "held", label="every threshold")]
    if tally.precision is not None:
        marks.append(Points(100 * tally.recall, 100 * tally.precision, "model", size=5.5, label="yours"))
    description = (
        f"Precision against recall. To catch half of the frauds, it is {percent(precision[len(caught) // 2])}."
    )
    x, y = Axis("recall (%)", 0, 100), Axis("precision (%)", 0, 100)
    return Panel("trade", "What catching more costs in precision", x, y, marks, description)


def _bill_panel(lab: "Imbalance", tally: Tally) -> Panel:
    thresholds = np.geomspace(0.01, 100, 121)
    missed = len(tally.frauds) - count_above(tally.frauds, thresholds / 100)
    bills = (missed * lab.miss_cost + count_above(tally.legitimate, thresholds / 100) * lab.alarm_cost) / 1000
    best = int(bills.argmin())
    marks: list[Mark] = [
        Line(thresholds, bills, "held", label="every threshold"),
        Points(thresholds[best], bills[best], "ink", "diamond", label=f"cheapest: {number(thresholds[best], 2)}%"),
        Points(lab.threshold, bill(lab, tally) / 1000, "model", size=5.5, label="yours"),
    ]
    x, y = Axis("threshold (%)", 0.01, 100, log=True), Axis("cost ($1,000)", 0, round_up(max(float(bills.max()), 0.1)))
    description = f"The cost of all mistakes is lowest at a threshold of {number(thresholds[best], 2)}%."
    return Panel("bill", "The bill for all mistakes", x, y, marks, description)
