from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..guard import Function

Case = dict[str, Any]  # arguments by name, in the function's order


def call_once(function: Function, case: Case) -> Any:
    return function(*case.values())


class Exercise(NamedTuple):
    """One function of a model, to be written again. The original is the answer that it is compared with."""

    id: str  # permanent: saved progress refers to it
    lab: str
    model: str
    title: str
    task: str
    hints: Sequence[str]  # from a nudge to nearly the answer
    function: str
    case: Callable[[np.random.Generator], Case]
    # What to say for each usual mistake, and the result that it gives, from the right result and the case's arguments.
    mistakes: Mapping[str, Function]
    given: str = ""  # lines that the blank keeps, because they are beside the point
    observe: Callable[[Function, Case], Any] = call_once  # the behaviour that counts


def numbers(rng: np.random.Generator, *shape: Any) -> Any:
    """Short enough to check by hand, and never 0 or 1, which would hide a missing factor."""
    tenths = rng.choice([*range(2, 10), *range(11, 26)], shape or None) * rng.choice([-1, 1], shape or None)
    return tenths / 10 if shape else float(tenths / 10)


def share(rng: np.random.Generator) -> float:
    """A rate, or anything else between 0 and 1."""
    return int(rng.integers(11, 90)) / 100
