"""The arithmetic for the followed point, with the numbers filled in."""

from typing import TYPE_CHECKING

from fogwalk.models.arrays import Array
from fogwalk.models.insight import Working
from fogwalk.scene import Block, Steps, Table, number

from .state import UPDATE, State
from .weights import Weight, weights_of

if TYPE_CHECKING:
    from .lab import Backprop

NUDGE = 1e-4


def below(lab: "Backprop", state: State, work: Working) -> list[Block]:
    """One block at most, since it takes its height from the picture."""
    if lab.picked:
        return [chain(lab, state, lab.picked)]
    if not state.stage:
        return []
    name, text = _trip(lab, state, work)[state.stage - 1]
    return [Steps("", [(f"{state.stage} of {UPDATE}. {name}", text)], 0)]


def details(lab: "Backprop", state: State) -> list[Block]:
    work = lab.work_out(state)
    weights = list(weights_of(lab.hidden).values())
    rows = [
        (
            weight.name,
            number(state.parameters[weight.position]),
            number(work.deltas[weight.depth][0, weight.unit], 4),
            "1" if weight.source is None else number(work.signals.inputs[weight.depth][0, weight.source], 4),
            number(work.gradient[weight.position], 4),
            number(nudged(lab, state, weight), 4),
        )
        for weight in weights
    ]
    header = ("parameter", "value", "δ", "input", "δ × input", "by nudging")
    return [
        Steps(f"Point {lab.point}, there and back", _trip(lab, state, work)),
        Table("Every gradient, found both ways", header, rows, lab.picked.position if lab.picked else None),
    ]


def nudged(lab: "Backprop", state: State, weight: Weight) -> float:
    def loss(parameters: Array) -> float:
        return float(lab.answers.mean_loss(lab.design, parameters, lab.followed))

    return float(lab.nudge.nudged_slope(loss, state.parameters, weight.position, NUDGE))


def chain(lab: "Backprop", state: State, weight: Weight) -> Steps:
    """The factors of one gradient, from the loss back to the weight. Each stage multiplies the one before."""
    x, target = lab.followed.inputs[0], lab.followed.targets[0]
    output = lab.insight.unit_chain(lab.design, state.parameters, x, target, 1, 0)
    unit = lab.insight.unit_chain(lab.design, state.parameters, x, target, weight.depth, weight.unit)
    miss = float(output.paths[0])
    if lab.kind == "squared":
        steps = [("Miss × sigmoid's slope", f"{_product(miss, output.slope)}, the output's δ")]
    else:
        steps = [("The miss (the slope cancels)", f"{number(miss)}, the output's δ")]
    if weight.depth == 0:
        onward = lab.network.layers_of(lab.design, state.parameters)[1].weights[weight.unit, 0]
        slope = "tanh's slope" if lab.activation == "tanh" else "slope (no bend)"
        steps += [
            (f"× weight out of {weight.unit_name}", _product(output.delta, onward)),
            (f"× {slope}", f"{_product(unit.paths[0], unit.slope)}, the δ of {weight.unit_name}"),
        ]
    carried = 1.0 if weight.source is None else unit.inputs[weight.source]
    steps += [
        (f"× its input, {weight.source_name or 'always 1'}", f"{_product(unit.delta, carried)}, the gradient"),
        ("Check by nudging it", f"loss change ÷ nudge = {number(nudged(lab, state, weight))}"),
    ]
    return Steps(f"The gradient of the {weight.name}, for this point", steps, len(steps) - 2)


def _trip(lab: "Backprop", state: State, work: Working) -> list[tuple[str, str]]:
    (x1, x2), target = lab.followed.inputs[0], lab.followed.targets.item()
    first, last = lab.network.layers_of(lab.design, state.parameters)
    hidden, output = work.signals.activations[0][0, 0], work.signals.activations[1].item()
    unit = lab.insight.unit_chain(lab.design, state.parameters, lab.followed.inputs[0], lab.followed.targets[0], 0, 0)
    loss = lab.answers.mean_loss(lab.design, state.parameters, lab.followed)
    bend = "tanh" if lab.activation == "tanh" else ""
    terms = f"{_factor(first.weights[0, 0])} × {_factor(x1)} + {_factor(first.weights[1, 0])} × {_factor(x2)}"
    miss, delta = f"{number(output)} − {target:.0f}", work.deltas[1].item()
    scoring = f"½ × ({miss})²" if lab.kind == "squared" else f"−ln({'' if target else '1 − '}{number(output)})"
    blame = (
        f"δ = miss × sigmoid's slope = ({miss}) × {_factor(output * (1 - output))}"
        if lab.kind == "squared"
        else f"With cross-entropy, δ is just the miss: {miss}"
    )
    return [
        (
            "Inputs",
            f"The ringed point is at x₁ = {number(x1)}, x₂ = {number(x2)}. "
            f"It is {'blue' if target else 'red'}, so the output should be {target:.0f}.",
        ),
        (
            "Hidden units",
            f"Each weighs the inputs and adds its bias. The top one is h₁ = {bend}({terms} + "
            f"{_factor(first.biases[0])}) = {number(hidden)}.",
        ),
        (
            "Output",
            f"It weighs the hidden units in the same way: sigmoid({number(work.signals.sums[1].item())}) = "
            f"{number(output)}. The target is {target:.0f}, so this point's loss is {scoring} = {number(loss)}.",
        ),
        ("The output's blame", f"{blame} = {number(delta)}."),
        (
            "The hidden units' blame",
            f"Each takes the output's δ × the weight between them × its own slope. For h₁: {_factor(delta)} × "
            f"{_factor(last.weights[0, 0])} × {_factor(unit.slope)} = {number(unit.delta)}.",
        ),
        (
            "Update",
            f"Each weight moves by −{number(lab.lr)} × δ × its input. "
            f"An epoch makes this trip and this move for all {len(lab.examples.inputs)} points in turn.",
        ),
    ]


def _product(left: float, right: float) -> str:
    return f"{_factor(left)} × {_factor(right)} = {number(left * right)}"


def _factor(value: float) -> str:
    text = number(value)
    return f"({text})" if value < 0 or "×" in text else text
