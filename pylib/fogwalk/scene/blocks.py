"""The parts of a lab's view: pictures, tables and worked steps."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .axes import Axis
from .marks import Mark


class Panel(NamedTuple):
    id: str
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    description: str  # the picture in words, for screen readers
    shape: float | None = None  # holds the plotting area at this width over height; 1 keeps it square
    weight: float = 1  # share of the row's width
    aspect: float = 1.35  # width over height of the whole panel, where the page lets it choose (phones, Look closer)
    touch: str = ""  # besides handles: "tap", "draw" (a stroke, point by point) or "hover" (and taps)
    step: tuple[float, float] | None = None  # of the keyboard's cursor; a fortieth of each axis unless given


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    highlight: int | None = None


class Steps(NamedTuple):
    """A calculation in named stages, with the current numbers in it."""

    title: str
    steps: Sequence[tuple[str, str]]
    active: int | None = None


class Note(NamedTuple):
    title: str
    text: str
    verbatim: bool = False  # fixed-width, with its line breaks


class Form(NamedTuple):
    """Controls that belong to the scene, not the link. Each is a `Setting.describe`; entries go to `Lab.enter`."""

    title: str
    controls: Sequence[Mapping[str, Any]]
    text: str = ""


class Readout(NamedTuple):
    label: str
    value: str
    color: str = "ink"


Block = Panel | Table | Steps | Note | Form


class Scene(NamedTuple):
    stage: Sequence[Panel]  # the large picture: one to three panels side by side
    readouts: Sequence[Readout] = ()  # up to three, shown after the epoch and the loss
    below: Sequence[Block] = ()  # directly under the picture; keep it empty until the learner asks
