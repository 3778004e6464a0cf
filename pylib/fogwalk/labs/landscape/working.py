"""The arithmetic of each racer's next step, with the numbers filled in."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Block, Steps, Table, number

from .picture import VALLEY_NAMES
from .state import PLAIN, RIVAL, State

if TYPE_CHECKING:
    from .lab import Landscape


def details(lab: "Landscape", state: State) -> list[Block]:
    if lab.hundred:
        return [_tally(lab, state)]
    after = lab.advance(state)
    return [_next_step(lab, state, after, racer) for racer in (PLAIN, RIVAL)]


def _tally(lab: "Landscape", state: State) -> Table:
    ground = lab.ground
    valleys = [ground.valley_of(balls) for balls in state.now]
    rows = [
        (VALLEY_NAMES[index], number(round(depth, 3)), *(str(np.sum(each == index)) for each in valleys))
        for index, depth in enumerate(ground.depths)
    ]
    rows.append(("none", "", *(str(np.sum(each < 0)) for each in valleys)))
    return Table("Balls in each valley now", ("valley", "loss at its bottom", *lab.names), rows)


def _next_step(lab: "Landscape", state: State, after: State, racer: int) -> Steps:
    title, here, there = f"The next step: {lab.names[racer]}", state.now[racer], after.now[racer]
    lines = [("Loss", f"at (x, y) = {_pair(here)} it is {number(lab.loss_of(here), 4)}")]
    if lab.lost(state)[racer]:
        return Steps(title, [*lines, ("Update", "none: this ball has flown off the map")])
    gradient, rate, beta = _pair(lab.surface.gradient(*here)), number(lab.lr), number(lab.beta)
    lines.append(("Gradient", gradient))
    if racer == PLAIN:
        move = f"− {rate} × {gradient}"
    elif lab.rival in ("momentum", "nesterov"):
        velocity = _pair(after.memory)
        lines.append(("Velocity", f"{beta} × {_pair(state.memory)} − {rate} × {gradient} = {velocity}"))
        move = f"+ {velocity}" if lab.rival == "momentum" else f"− {rate} × {gradient} + {beta} × {velocity}"
    else:
        square = after.memory
        if lab.rival == "adam":
            gradient = _pair(after.memory[0] / (1 - lab.beta**after.steps))
            square = after.memory[1] / (1 - lab.optimisers.ADAM_DECAY**after.steps)
            lines.append(("Its average", gradient))
        lines.append(("Its usual size", _pair(np.sqrt(square))))
        move = f"− {rate} × {gradient} ÷ {_pair(np.sqrt(square))}"
    return Steps(title, [*lines, ("Update", f"{_pair(here)} {move} = {_pair(there)}")])


def _pair(values: Array) -> str:
    return f"({', '.join(number(value, 4) for value in values.flat)})"
