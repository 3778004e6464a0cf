"""Which unit or weight a number in `picked` or `pointed` means."""

from itertools import pairwise
from typing import NamedTuple

from fogwalk.models.plane import FEATURES

from .learner import Learner


class Part(NamedTuple):
    depth: int  # the layer, from 0; -1 for a feature of the plane
    unit: int
    source: int | None = None  # for a weight: the input or unit that it comes from


def code_of(sizes: tuple[int, ...], part: Part) -> int:
    """Its place among the parameters; a unit's is that of its bias."""
    if part.depth < 0:
        return -2 - part.unit
    start = sum((inputs + 1) * units for inputs, units in pairwise(sizes[: part.depth + 1]))
    row = sizes[part.depth] if part.source is None else part.source
    return start + row * sizes[part.depth + 1] + part.unit


def part_of(lab: Learner, code: int) -> Part | None:
    if code < 0:
        return Part(-1, -2 - code) if 0 <= -2 - code < len(FEATURES) and not lab.problem.source else None
    for depth, (inputs, units) in enumerate(pairwise(lab.design.sizes)):
        row, unit = divmod(code, units)
        if row <= inputs:
            return Part(depth, unit, row if row < inputs else None)
        code -= (inputs + 1) * units
    return None


def picked_part(lab: Learner) -> Part | None:
    """The unit or weight that was tapped, unless the network has changed its shape since."""
    same = lab.picked >= 0 and lab.picked_among == lab.network.count_parameters(lab.design)
    return part_of(lab, lab.picked) if same else None


def in_focus(lab: Learner) -> Part | None:
    return part_of(lab, lab.pointed) or picked_part(lab)


def unit_name(lab: Learner, depth: int, unit: int) -> str:
    """Depth -1 names one of the network's inputs."""
    if depth < 0:
        return lab.problem.input_names[unit]
    if depth < len(lab.layers):
        return f"unit {unit + 1} of layer {depth + 1}"
    return f"the output for {lab.problem.classes[unit]}" if lab.design.sizes[-1] > 1 else "the output"
