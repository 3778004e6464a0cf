"""A name for each parameter of a network with two inputs, one hidden layer and one output."""

from functools import cache
from typing import NamedTuple

MOST_HIDDEN = 6
SUBSCRIPTS = "₁₂₃₄₅₆"


class Weight(NamedTuple):
    position: int  # in the vector of parameters
    depth: int  # 0 feeds a hidden unit, 1 the output
    unit: int
    source: int | None  # None for a bias

    @property
    def unit_name(self) -> str:
        return "the output" if self.depth else f"h{SUBSCRIPTS[self.unit]}"

    @property
    def source_name(self) -> str:
        return "" if self.source is None else f"{'xh'[self.depth]}{SUBSCRIPTS[self.source]}"

    @property
    def name(self) -> str:
        return (
            f"bias of {self.unit_name}"
            if self.source is None
            else f"weight from {self.source_name} to {self.unit_name}"
        )


@cache
def weights_of(hidden: int) -> dict[str, Weight]:
    """By the key that a link uses, such as x1-h3, h3-out or bias-h3, in the order of the parameters."""
    found: dict[str, Weight] = {}
    for depth, (inputs, units) in enumerate(((2, hidden), (hidden, 1))):
        for source in (*range(inputs), None):
            for unit in range(units):
                start = "bias" if source is None else f"{'xh'[depth]}{source + 1}"
                found[f"{start}-{'out' if depth else f'h{unit + 1}'}"] = Weight(len(found), depth, unit, source)
    return found
