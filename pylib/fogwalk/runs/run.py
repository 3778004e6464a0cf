"""A lab in progress: its state, history and checkpoints."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from fogwalk.labs import Change, History, Lab, Metrics, Moment, Verdict
from fogwalk.labs.settings import Values
from fogwalk.scene import Block, Scene

from .code.guard import Guard
from .edited import EditedModels
from .rules import Rules
from .timeline import Timeline

LARGEST = 1e100  # far below overflow, so that a picture can still square it
OVERFLOW = Verdict(
    "diverged",
    "The numbers grew too large to hold, so training stopped at the last step that fitted. "
    "Each step was overshooting by more than the one before; a smaller learning rate cures that.",
    ("Start again", Change(restart=True)),
    blocks=True,
)
quietly = np.errstate(all="ignore")  # overflow is looked for after each step, and explained


class Origin(NamedTuple):
    """The last point at which anything but training changed the run."""

    epoch: int
    state: Any


class Checkpoint(NamedTuple):
    epoch: int
    values: Values
    state: Any
    origin: Origin


class Pinned(NamedTuple):
    values: Values
    history: History


class Run:
    """Every change is worked out first and stored last, so one that fails leaves the run as it was."""

    def __init__(
        self,
        lab_class: type[Lab[Any]],
        values: Values | None = None,
        edits: Mapping[str, str] | None = None,
        guard: Guard | None = None,
    ) -> None:
        self.edits = dict(edits or {})
        self.models: dict[str, ModuleType] = EditedModels(self.edits, guard).for_lab(lab_class) if edits else {}
        self.lab = lab_class(lab_class.defaults(), self.models)
        self.moments = Timeline[Moment](most=400, recent=32)
        self.checkpoints = Timeline[Checkpoint](most=64, recent=8)
        self.rules = Rules()
        self.pinned: Pinned | None = None
        self.original: Run | None = None  # beside a run of edited code, in a workshop
        self.apply(Change(values or {}, restart=True))

    @property
    def values(self) -> Values:
        return self.lab.values

    @property
    def loss(self) -> float | None:
        return self.metrics.get("loss")

    @property
    def history(self) -> History:
        return [*self.moments.before(self.epoch), Moment(self.epoch, self.metrics)]

    @cached_property
    @quietly
    def verdict(self) -> Verdict | None:
        verdict = self.lab.verdict(self.state, self.history)
        if verdict and verdict.way_back and self.rules.broken_by(self.lab, verdict.way_back[1].values):
            return verdict._replace(way_back=OVERFLOW.way_back if self.epoch else None)
        return verdict

    @property
    def status(self) -> str:
        return self.verdict.status if self.verdict else "ready"

    @property
    def blocked(self) -> bool:
        return self.verdict is not None and self.verdict.blocks

    def step(self, epochs: int = 1) -> None:
        for _ in range(epochs):
            self._train(lambda state: (self.lab.advance(state), True))

    def substep(self) -> None:
        self._train(self.lab.substep)

    def reset(self) -> None:
        self.apply(Change(restart=True))

    def set(self, **values: Any) -> None:
        self.apply(Change(values))

    def turn(self, key: str, raw: object) -> None:
        """Change a setting as its control does, along with those that follow it."""
        value = self.lab.parse(key, raw)
        following = {other: it for other, it in self.lab.suggest(key, value).items() if not self.rules.fixes(other)}
        self.apply(Change({**following, key: value}))

    @quietly
    def apply(self, change: Change) -> None:
        parsed = {key: self.lab.parse(key, raw) for key, raw in change.values.items()}
        self.rules.enforce(self.lab, parsed)
        effects = {self.lab.settings[key].effect for key, value in parsed.items() if value != self.values[key]}
        lab = self._lab_with(parsed) if effects else self.lab
        if change.restart or "restart" in effects:
            self._arrive(lab, 0, lab.start())
        elif change.state is not None or "live" in effects:
            self._arrive(lab, self.epoch, self.state if change.state is None else change.state)
        else:
            self._show(lab, self.epoch, self.state, self.metrics)

    @quietly
    def rewind(self, epoch: float) -> None:
        """Go to the nearest checkpoint. Later ones stay until something new is done."""
        checkpoint = min(self.checkpoints.items, key=lambda kept: abs(kept.epoch - epoch))
        settings = self.lab.settings
        lab = self._lab_with({key: value for key, value in checkpoint.values.items() if settings[key].effect != "view"})
        self._show(lab, checkpoint.epoch, checkpoint.state, lab.measure(checkpoint.state))
        self.origin: Origin = checkpoint.origin

    @quietly
    def resume(self, epoch: int, state: Any, history: History) -> None:
        """Take up a saved run."""
        self.checkpoints.items.clear()
        for moment in history:
            self.moments.record(moment)
        self._arrive(self.lab, epoch, state)
        # Part of the next epoch may have been stepped through, and the curve shows where this one ended.
        if history and history[-1].epoch == epoch and history[-1].metrics.keys() == self.metrics.keys():
            self.moments.record(history[-1])

    def pin(self) -> None:
        self.pinned = Pinned(self.values, self.history)

    @quietly
    def scene(self) -> Scene:
        return self.lab.draw(self.state, self.history)

    @quietly
    def details(self) -> Sequence[Block]:
        return self.lab.details(self.state, self.history)

    @quietly
    def _train(self, advance: Callable[[Any], tuple[Any, bool]]) -> None:
        if self.blocked:
            return
        try:
            state, finished = advance(self.state)
            metrics = self.lab.measure(state)
            if not all(abs(value) < LARGEST for value in metrics.values()):
                raise OverflowError
        except OverflowError:
            explained = self.verdict if self.verdict and self.status == "diverged" else OVERFLOW
            self.verdict = explained._replace(blocks=True)
            return
        self._show(self.lab, self.epoch + finished, state, metrics)
        if finished:
            self._record()

    def _lab_with(self, values: Values) -> Lab[Any]:
        return type(self.lab)({**self.values, **values}, self.models)

    def _arrive(self, lab: Lab[Any], epoch: int, state: Any) -> None:
        self._show(lab, epoch, state, lab.measure(state))
        self.origin = Origin(epoch, state)
        self._record()

    def _show(self, lab: Lab[Any], epoch: int, state: Any, metrics: Metrics) -> None:
        self.lab, self.state = lab, state
        self.epoch: int = epoch
        self.metrics: Metrics = {name: float(value) for name, value in metrics.items()}
        vars(self).pop("verdict", None)

    def _record(self) -> None:
        self.moments.record(Moment(self.epoch, self.metrics))
        self.checkpoints.record(Checkpoint(self.epoch, self.values, self.state, self.origin))
