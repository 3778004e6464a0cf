"""The examples, placed by what the last hidden layer makes of them."""

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Axis, Mark, Panel
from fogwalk.scene.axes import round_up

from .answer_map import answer_field, dots
from .chart import unit_square
from .learner import Learner
from .state import State

SIDE = 32


def hidden_space(lab: Learner, state: State) -> Panel:
    layers = lab.network.layers_of(lab.design, state.parameters)
    x = lab.problem.x[lab.problem.sample("training")]
    seen = np.nan_to_num(lab.network.forward(lab.design, layers, x).inputs[-1]).clip(-1e100, 1e100)
    units = seen.shape[1]
    if units > 2:
        places, labels = _widest_two(seen), (f"widest direction through {units} units", "next widest")
    elif units == 2:
        places, labels = seen, ("unit 1", "unit 2")
    else:
        places, labels = np.column_stack([seen[:, 0], np.arange(len(seen))]), ("its one unit", "example")
    across, up = (_steady_axis(label, values) for label, values in zip(labels, places.T, strict=True))
    marks: list[Mark] = dots(lab, "training", places)
    if units == 2:
        grid = (across.low, up.low) + unit_square(SIDE) * (across.high - across.low, up.high - up.low)
        last = lab.design._replace(sizes=lab.design.sizes[-2:])
        outputs = np.nan_to_num(lab.network.forward(last, layers[-1:], grid).activations[0]).clip(-1e100, 1e100)
        marks.insert(0, answer_field(lab, outputs.T.reshape(-1, SIDE, SIDE), across, up))
    description = (
        "The training points, placed by the last hidden layer's outputs. The output can only cut this straight."
    )
    return Panel("hidden", "As the last hidden layer sees them", across, up, marks, description, shape=1, aspect=0.96)


def _widest_two(seen: Array) -> Array:
    """The two principal components, each turned the same way from frame to frame."""
    centred = seen - seen.mean(axis=0)
    directions = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    return np.asarray(centred @ (directions * np.where(directions.sum(axis=0) < 0, -1, 1)))


def _steady_axis(label: str, values: Array) -> Axis:
    reach = 1.08 * round_up(max(float(np.abs(values).max()), 1e-6))
    return Axis(label, -reach if values.min() < 0 else -0.06 * reach, reach)
