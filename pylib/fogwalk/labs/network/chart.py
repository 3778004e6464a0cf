"""The plane on which answers are mapped, and one forward pass over a grid on it."""

from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

import numpy as np

from fogwalk.data.training.fields import Quantity
from fogwalk.models.arrays import Array
from fogwalk.models.plane import EXTENT
from fogwalk.scene import Axis

from .learner import Learner
from .problem import Problem
from .state import State

THUMBNAIL = 16  # cells along a side
# The most work for one grid cell at which each side is affordable. A unit's bend costs about as much as 30 weights.
SIDES = ((400, 48), (2500, 32), (12_000, 24))


class Chart(NamedTuple):
    x: Axis
    y: Axis
    places: Array  # (rows, 2): each example's place
    grid: Array  # (side * side, inputs), a row of cells at a time from the bottom
    side: int
    pair: tuple[int, int] = (0, 1)  # of a table's inputs


def chart_of(lab: Learner) -> Chart:
    work = lab.network.count_parameters(lab.design) + 30 * sum(lab.design.sizes[1:])
    side = next((side for most, side in SIDES if work <= most), THUMBNAIL)
    if lab.problem.source:
        return _table_chart(lab.problem, lab.across, lab.up, side)
    axes = (Axis(label, -EXTENT, EXTENT) for label in ("x₁", "x₂"))
    assert lab.problem.places is not None
    return Chart(next(axes), next(axes), lab.problem.places, plane_inputs(lab.plane, lab.features, side), side)


def survey(lab: Learner, state: State, chart: Chart) -> list[Array]:
    """What every unit computes over the grid: for each layer, (units, side, side)."""
    layers = lab.network.layers_of(lab.design, state.parameters)
    activations = lab.network.forward(lab.design, layers, chart.grid).activations
    if not np.isfinite(activations[-1].sum()):
        activations = [np.nan_to_num(layer, posinf=1e100, neginf=-1e100) for layer in activations]
    return [layer.T.reshape(-1, chart.side, chart.side) for layer in activations]


def within_one(pictures: Array) -> Array:
    """Shrinks each picture whose values pass ±1, so that its pattern shows."""
    return np.asarray(pictures / np.maximum(np.abs(pictures).max(axis=(1, 2), keepdims=True), 1))


def unit_square(side: int) -> Array:
    """The centres of a grid's cells, from 0 to 1: (side * side, 2)."""
    up, across = np.divmod(np.arange(side * side), side)
    return np.asarray((np.column_stack([across, up]) + 0.5) / side)


@lru_cache(maxsize=8)
def plane_inputs(plane: ModuleType, features: tuple[str, ...], side: int) -> Array:
    return np.asarray(plane.features((2 * unit_square(side) - 1) * EXTENT, features))


def axis_around(label: str, values: Array) -> Axis:
    low, high = float(values.min()), float(values.max())
    margin = max(0.06 * (high - low), 1e-6 * abs(high)) or 1.0
    return Axis(label, low - margin, high + margin)


def shorten(name: str, longest: int = 24) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def quantities(problem: Problem) -> dict[int, Quantity]:
    """The inputs that are measurements rather than labels, by their place."""
    features = problem.source.encoder.features if problem.source else ()
    fields = [feature for feature in features for _ in feature.input_names]
    return {index: field for index, field in enumerate(fields) if isinstance(field, Quantity)}


def _bearing(problem: Problem) -> Array:
    """How strongly each scaled input goes with the target, so that the first pair plotted is a telling one."""
    x, y = problem.x[problem.sample("training")], problem.y[problem.sample("training")]
    targets = y[:, None] == np.arange(len(problem.classes)) if problem.classes else y[:, None]
    return np.asarray(np.abs(x.T @ (targets - targets.mean(axis=0))).max(axis=1))


@lru_cache(maxsize=2)
def _table_chart(problem: Problem, across: int, up: int, side: int) -> Chart:
    """A slice through the inputs: two of them vary, and the rest stay at their training average."""
    measured, count, bearing = quantities(problem), len(problem.input_names), _bearing(problem)
    order = [
        *sorted(measured, key=lambda index: -bearing[index]),
        *(index for index in range(count) if index not in measured),
    ]
    across = across if 0 <= across < count else order[0]
    up = up if 0 <= up < count and up != across else next((index for index in order if index != across), across)
    grid = np.tile(problem.x[: problem.train_count].mean(axis=0), (side * side, 1))
    axes, places = [], []
    for index, steps in reversed(list(zip((across, up), unit_square(side).T, strict=True))):
        field = measured.get(index, Quantity("", 0, 1))
        unit = "days since 1970" if field.is_date else field.unit
        places.append(values := field.decode(problem.x[:, index]))
        shown = np.concatenate([values[problem.sample(part)] for part in ("training", "validation")])
        axes.append(axis := axis_around(shorten(problem.input_names[index]) + f" ({unit})" * bool(unit), shown))
        grid[:, index] = (axis.low + steps * (axis.high - axis.low) - field.mean) / field.spread
    return Chart(axes[1], axes[0], np.column_stack(places[::-1]), grid, side, (across, up))
