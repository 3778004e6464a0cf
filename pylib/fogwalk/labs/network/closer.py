"""Look closer: the scores, one unit's arithmetic, the gradients and the other pictures."""

import math

import numpy as np

from fogwalk.labs import History
from fogwalk.scene import Axis, Block, Labels, Mark, Panel, Steps, Table, boxes, number

from .against_actual import against_actual
from .chart import shorten
from .hidden_space import hidden_space
from .learner import Learner
from .parts import Part, picked_part, unit_name
from .picture import view_of
from .state import State

MOST_TERMS = 4
SMALLEST = 1e-12


def details(lab: Learner, state: State, history: History) -> list[Block]:
    if lab.problem.trouble:
        return []
    view = view_of(lab)
    return [
        *([hidden_space(lab, state)] if lab.layers and view != "hidden" else []),
        *([against_actual(lab, state)] if view != "actual" else []),
        _gradients(lab, state),
        _scores(lab, state),
        _arithmetic(lab, state),
        _layers(lab, state),
    ]


def _scores(lab: Learner, state: State) -> Table:
    rows = []
    for part, span in lab.problem.parts.items():
        score = state.test_score if part == "test" else lab.score_on(state, part)
        scores = ("sealed",) * 2 if score is None else map(lab.show_score, (score, lab.problem.baselines[part]))
        name = f"test, at epoch {state.tested_at:,}" if part == "test" and score is not None else part
        rows.append((name, f"{span.stop - span.start:,}", *scores))
    dumb = "commonest class" if lab.problem.classes else "the average"
    return Table(
        f"{lab.score_name[0].upper()}{lab.score_name[1:]} beside the baseline", ("set", "rows", "network", dumb), rows
    )


def _gradients(lab: Learner, state: State) -> Panel:
    sizes = np.nan_to_num(lab.gradient_sizes(state)).clip(0, 1e100)
    heights, places = np.maximum(sizes, SMALLEST), np.arange(len(sizes))
    low, high = min(math.floor(math.log10(heights.min())) - 1, -4), max(math.ceil(math.log10(heights.max()) + 0.3), 0)
    names = [*map(str, range(1, len(sizes))), "output"]
    x = Axis("layer", -0.6, len(sizes) - 0.4, ticks=tuple(enumerate(names)))
    y = Axis("typical gradient of a weight", 10.0**low, 10.0**high, log=True)
    marks: list[Mark] = [boxes(places - 0.35, y.low, places + 0.35, heights, color="gradient", alpha=0.7)]
    if len(sizes) <= 4:
        marks.append(Labels(places, heights, [number(size, 2) for size in sizes], size=11, dy=9))
    description = "; ".join(f"layer {name}: {number(size, 2)}" for name, size in zip(names, sizes, strict=True))
    return Panel("gradients", "Gradient size by layer", x, y, marks, description, aspect=1.1)


def _arithmetic(lab: Learner, state: State) -> Steps:
    depth, unit, _ = picked_part(lab) or Part(0, 0)
    layers = lab.network.layers_of(lab.design, state.parameters)
    signals = lab.network.forward(lab.design, layers, lab.problem.x[:1])
    inputs, (weights, biases) = signals.inputs[depth][0], layers[depth]
    z, a = signals.sums[depth][0, unit], signals.activations[depth][0, unit]
    shown = range(min(len(inputs), MOST_TERMS))
    more = ["…"] * (len(inputs) > MOST_TERMS)
    named = [f"{shorten(unit_name(lab, depth - 1, source))} = {number(inputs[source])}" for source in shown]
    terms = [f"{_factor(weights[source, unit])} × {_factor(inputs[source])}" for source in shown]
    bend = lab.activation if depth < len(lab.layers) else lab.design.output
    steps = [
        ("Its inputs, for one training example", ", ".join(named + more)),
        (
            "Weight × input, added up, plus the bias",
            f"{' + '.join([*terms, *more, _factor(biases[unit])])} = {number(z)}",
        ),
        ("The bend", f"{bend}({number(z)}) = {number(a)}"),
    ]
    return Steps(f"Inside {unit_name(lab, depth, unit)}", steps)


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _layers(lab: Learner, state: State) -> Table:
    layers = lab.network.layers_of(lab.design, state.parameters)
    names = [*map(str, range(1, len(layers))), "output"]
    dead = [*(str(layer.sum()) for layer in lab.dead_units(state)), ""]
    biases = [", ".join(number(bias, 2) for bias in layer.biases.tolist()) for layer in layers]
    return Table("Every bias", ("layer", "dead units", "biases"), list(zip(names, dead, biases, strict=True)))
