"""Pointing at the network, tapping its parts, and painting on the map."""

import math

import numpy as np

from fogwalk.labs import Change, SettingError, Touch
from fogwalk.models.plane import FEATURES

from .follow import follow
from .knobs import NOTHING, Knobs
from .layout import Layout, layout_of
from .learner import Learner
from .parts import Part, code_of, in_focus, picked_part
from .state import State
from .wires import nearest_wire, wires_of

BUTTON_REACH = 5.5
WIRE_REACH = 2.0
SPACING = 0.45  # between the points of a stroke
RUBBER = 0.7


def touch(lab: Learner, state: State, touch: Touch) -> Change:
    if touch.panel == "map":
        return _paint(lab, touch)
    if touch.panel != "network" or touch.gesture == "leave":
        return Change({"pointed": NOTHING})
    layout = layout_of(lab)
    code = _part_at(lab, state, layout, touch)
    if touch.gesture == "hover":
        return Change({"pointed": code})
    if code < NOTHING:
        name = list(FEATURES)[-2 - code]
        return Change({**follow(lab, name, not lab.values[name]), name: not lab.values[name]})
    distance, button = min((math.hypot(each.x - touch.x, each.y - touch.y), each) for each in layout.buttons)
    if code == NOTHING and distance < BUTTON_REACH:
        return Change({**follow(lab, "layers", button.layers), "layers": button.layers})
    picked = NOTHING if picked_part(lab) and code == lab.picked else code
    return Change({"picked": picked, "picked_among": len(state.parameters), "pointed": NOTHING})


def _part_at(lab: Learner, state: State, layout: Layout, touch: Touch) -> int:
    for depth, column in enumerate(layout.columns, -1):
        distance = np.maximum(np.abs(column.x - touch.x), np.abs(column.y - touch.y))
        if distance.min() <= 0.6 * column.size and (depth >= 0 or not lab.problem.source):
            return code_of(lab.design.sizes, Part(depth, int(distance.argmin())))
    wires = wires_of(layout, lab.network.layers_of(lab.design, state.parameters), in_focus(lab))
    code = nearest_wire(wires, touch.x, touch.y, WIRE_REACH)
    return NOTHING if code is None else code


def _paint(lab: Learner, touch: Touch) -> Change:
    def distance(point: tuple[float, ...]) -> float:
        return math.hypot(point[0] - touch.x, point[1] - touch.y)

    if lab.brush == "erase":
        return Change({"painted": [point for point in lab.painted if distance(point) > RUBBER]})
    if lab.brush == "off" or (not touch.first and lab.painted and distance(lab.painted[-1]) < SPACING):
        return Change()
    if int(lab.brush) >= max(len(lab.problem.classes), 2):
        raise SettingError(f"This data has no class {lab.brush}. Choose another under Paint points.")
    if len(lab.painted) == Knobs.painted.most:
        raise SettingError(f"The map holds {Knobs.painted.most} painted points. Rub some out first.")
    return Change({"painted": (*lab.painted, Knobs.painted.clamp(touch.x, touch.y, int(lab.brush), decimals=1))})
