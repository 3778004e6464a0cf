"""Reading and editing the weight or unit that was tapped."""

from typing import Any

from fogwalk.labs import Change, Choice, Number, SettingError
from fogwalk.scene import Form

from .chart import shorten
from .learner import Learner
from .parts import code_of, picked_part, unit_name
from .state import State

LIMIT = 100
SLIDER = 5


def _value(label: str) -> Number:
    return Number(label, 0, -LIMIT, LIMIT, "Training carries on from what you set.", step=0.01, key="parameter")


def weight_form(lab: Learner, state: State) -> list[Form]:
    part = picked_part(lab)
    if not part:
        return []
    sizes = lab.design.sizes
    options = {str(code_of(sizes, part._replace(source=None))): "its bias"} | {
        str(
            code_of(sizes, part._replace(source=source))
        ): f"weight from {shorten(unit_name(lab, part.depth - 1, source))}"
        for source in range(sizes[part.depth])
    }
    value = round(float(state.parameters[lab.picked]), 3)
    reach = SLIDER if abs(value) <= SLIDER else LIMIT
    controls = [
        Choice("Change", options, "One of this unit's parameters.", key="which").describe(str(lab.picked)),
        _value("Value").describe(value) | {"low": -reach, "high": reach},
    ]
    return [Form(f"Edit {unit_name(lab, part.depth, part.unit)}", controls)]


def enter(lab: Learner, state: State, key: str, value: Any) -> Change:
    if key == "which":
        return Change({"picked": value})
    if not picked_part(lab):
        raise SettingError("Tap a unit or a weight first.")
    parameters = state.parameters.copy()
    parameters[lab.picked] = _value("The value").parse(value)
    return Change(state=state._replace(parameters=parameters))
