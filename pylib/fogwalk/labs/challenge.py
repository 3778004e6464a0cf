"""A challenge: the learner predicts, tries, and the lab checks the real state and explains it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from .events import History, Touch


class Train(NamedTuple):
    epochs: int  # at most: it stops when the challenge is passed


class Press(NamedTuple):
    action: str


class Enter(NamedTuple):
    key: str
    value: Any


# One thing that a learner does. A mapping sets controls.
Move = Train | Press | Enter | Touch | Mapping[str, Any]


class Challenge(NamedTuple):
    id: str  # permanent, because saved progress holds it; starts with the lab's id
    title: str
    question: str
    options: Sequence[str]
    answer: int
    task: str
    check: Callable[[Any, Any, History], str | None]  # (lab, state, history): the explanation, once it is passed
    route: Sequence[Move]  # the intended solution
    settings: Mapping[str, Any] = {}  # over the lab's defaults
    free: Sequence[str] = ()  # the settings that may be changed, besides those that only redraw
