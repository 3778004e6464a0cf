"""The arithmetic of the next step, and the walkers side by side."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.labs import History
from fogwalk.scene import Block, Steps, Table, number, plural

from .sales import SALES
from .state import State

if TYPE_CHECKING:
    from .lab import Batches


def details(lab: "Batches", state: State, history: History) -> list[Block]:
    rows = [
        (
            walker.name if len(lab.walkers) > 1 else "mini-batch",
            str(walker.batch_size),
            f"{steps:,}",
            lab.show_loss(history[-1].metrics[walker.metric]),
            "flew off" if lost else f"epoch {arrived:,}" if arrived else "not yet",
        )
        for walker, steps, arrived, lost in zip(lab.walkers, state.steps, state.arrived, state.lost, strict=True)
    ]
    title = f"The lowest possible loss is {lab.show_loss(lab.walkers[0].valley.lowest)}"
    return [_next_step(lab, state), Table(title, ("walker", "batch", "steps", "loss", "within 1%"), rows)]


def _next_step(lab: "Batches", state: State) -> Steps:
    walker, parameters = lab.walkers[0], state.paths[0][-1]
    ground = walker.valley
    batch = np.random.default_rng([lab.order_seed, state.epoch]).permutation(SALES)[: walker.batch_size]
    first, areas = batch[0], ground.columns[:, 0]
    area, guess = ground.design[first, 0], ground.design[first] @ parameters
    slopes = ground.slopes(parameters)[:, 0]
    gradient = slopes[batch].mean()
    lines = {
        "Standardise": f"first sale: ({areas[first]:.0f} − {areas.mean():.1f}) ÷ {areas.std():.1f} = {number(area, 4)}",
        "Its gradient": f"(predicted {number(guess, 5)} − real {number(ground.prices[first], 5)}) "
        f"× ({number(area, 4)}) = {number(slopes[first])}",
        "The batch": f"the average over {plural(len(batch), 'sale')} is {number(gradient, 4)} "
        f"(the exact gradient is {number(slopes.mean(), 4)})",
        "Update": f"{number(parameters[0], 5)} − {number(walker.rate)} × ({number(gradient, 4)}) "
        f"= {number(parameters[0] - walker.rate * gradient, 5)}",
    }
    return Steps("The next step for the weight on area", list(lines.items()))
