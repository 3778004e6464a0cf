"""How a pile's error is worked out, and what each pile is for."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.scene import Block, Steps, Table, number

from .deal import HELD_OUT
from .state import State

if TYPE_CHECKING:
    from .lab import Splits


def details(lab: "Splits", state: State) -> list[Block]:
    index = lab.shown(state)
    model = lab.networks[index], state.parameters[index]
    misses = lab.misses(*model, "validation")
    price, guess = (prices[0] for prices in lab.dollars(*model, "validation"))
    training, validation = state.training[index], np.sqrt(np.mean(misses**2))
    squares = " + ".join(f"{abs(miss):.1f}²" for miss in misses[:3])
    lines = [
        ("One miss", f"100 × ln(predicted ${guess:,.0f} ÷ real ${price:,.0f}) = {number(round(misses[0], 1), 6)}"),
        ("The pile", f"√(({squares} + …) ÷ {len(misses)}) = {validation:.1f}"),
        (
            "The gap",
            f"{validation:.1f} − training {training:.1f} = {number(round(validation, 1) - round(training, 1), 6)}",
        ),
    ]
    tested = f"{lab.show_loss(lab.opening.error)} when opened" if lab.opening else "sealed"
    rows = [
        ("training", str(lab.sales), "fit the weights", lab.show_loss(training)),
        ("validation", str(HELD_OUT["validation"]), "make choices", lab.show_loss(validation)),
        ("test", str(HELD_OUT["test"]), "report, once", tested),
    ]
    whose = {"stop": "", "pick": " of the leader", "size": " of the largest network"}[lab.experiment]
    return [
        Steps(f"The validation error{whose}", lines),
        Table("What each pile is for", ("pile", "sales", "used to", "error"), rows),
    ]
