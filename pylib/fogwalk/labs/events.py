"""What passes between a lab and whatever runs it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from fogwalk.scene import Mark

Metrics = Mapping[str, float]
Status = Literal["ready", "converged", "diverged", "stuck"]


class Moment(NamedTuple):
    epoch: int
    metrics: Metrics


# Oldest first, ending with the model now shown. The latest 32 epochs are all there; earlier ones get thinned.
History = Sequence[Moment]


class Touch(NamedTuple):
    """A gesture on a panel, in the panel's own units."""

    panel: str
    gesture: Literal["drag", "remove", "tap", "draw", "hover", "leave"]
    x: float
    y: float
    handle: str = ""  # the kind of the Handles dragged or removed
    item: int = 0  # which of them
    first: bool = True  # False while the same drag or stroke goes on


class Change(NamedTuple):
    """A lab's answer to the learner. Every part is optional."""

    values: Mapping[str, Any] = {}
    state: Any = None  # replaces the present state, at the same epoch
    restart: bool = False
    say: str = ""


class Verdict(NamedTuple):
    """A named state, why the run is in it, and the way back."""

    status: Status
    message: str
    way_back: tuple[str, Change] | None = None  # a button's label, and what it does
    blocks: bool = False  # True where training makes no sense, such as with no data


class Series(NamedTuple):
    metric: str
    label: str
    color: str = "train"
    dashed: bool = False


class Curve(NamedTuple):
    """How the loss is plotted against epochs."""

    y_label: str
    series: Sequence[Series] = (Series("loss", "training loss"),)
    log: bool = False
    high: float | None = None  # a fixed top for the axis
    marks: Sequence[Mark] = ()  # drawn under the lines


class Recipe(NamedTuple):
    """A lab's training as lines of a standalone script, which calls the models' functions by their bare names."""

    given: Mapping[str, Any]  # variables to define: settings, data, and the state to start from
    epoch: str  # statements that train one epoch; `epoch` is the number already done
    loss: str  # an expression
    setup: str = ""  # statements to run once, before training
    plot: str = ""  # statements that draw the result with `plt`


class Sheet(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Iterable[object]]


class Spotlight(NamedTuple):
    """The line of a model that a part of an epoch stands for, which the Code view highlights."""

    model: str
    text: str  # in that line
    call: Callable[[], object]  # runs it, with the values that the picture shows
    time: int = 0  # which of the times that it runs
