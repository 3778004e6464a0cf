"""What a check takes on trust in a live lab, and must not in a file: its counters, and its history.

A challenge whose check reads only the model needs nothing here.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from fogwalk.labs import Challenge, Lab, Metrics, Train
from fogwalk.labs.course import lab_class
from fogwalk.scene import number

from .evidence import AlteredError, Evidence

SAME = 1e-4  # one sum done twice: room for 32-bit weights, and for another machine's last bits
SAME_TRAINING = 0.02  # the same epochs trained twice, which magnifies those bits
FEWEST_REPEATED = 60
COUNTERS = ("epoch", "epochs", "walks", "steps")


def agree(claimed: Any, found: Any, tolerance: float = SAME) -> bool:
    return np.shape(claimed) == np.shape(found) and bool(np.allclose(claimed, found, rtol=tolerance, atol=1e-7))


def compare(claimed: Metrics, found: Metrics, how: str, tolerance: float = SAME) -> None:
    for name, value in found.items():
        if name not in claimed or not agree(claimed[name], value, tolerance):
            said = number(claimed[name], 6) if name in claimed else "nothing"
            raise AlteredError(f"It claims {said} for “{name.replace('_', ' ')}”, but {how} {number(value, 6)}.")


def audit(challenge: Challenge, evidence: Evidence) -> None:
    for name in COUNTERS:
        count = getattr(evidence.state, name, None)
        if isinstance(count, int | float) and count != evidence.epoch:
            raise AlteredError("Its model and its history disagree about the number of epochs.")
    if special := AUDITS.get(challenge.id, AUDITS.get(evidence.lab.id)):
        special(challenge, evidence)


class Training:
    """A lab trained from its start, as far as has been asked for. A whole class shares it."""

    def __init__(self, lab: Lab[Any]) -> None:
        self.lab, self.states = lab, [lab.start()]
        self.metrics = [lab.measure(self.states[0])]

    def reach(self, epoch: int) -> None:
        while len(self.states) <= epoch:
            self.states.append(self.lab.advance(self.states[-1]))
            self.metrics.append(self.lab.measure(self.states[-1]))


@lru_cache(32)
def _training(lab_id: str, values: tuple[tuple[str, Any], ...]) -> Training:
    lab = lab_class(lab_id)
    return Training(lab(lab.defaults() | dict(values), {}))


def _trained_again(challenge: Challenge, evidence: Evidence) -> None:
    """For a challenge in which nothing can be changed along the way, so that its settings decide every epoch."""
    lab, state, history = evidence
    values = tuple((key, lab.values[key]) for key, setting in lab.settings.items() if setting.effect != "view")
    training = _training(lab.id, values)
    # No further than this, because a file could ask for any number, and because last bits grow in a long run.
    last = min(evidence.epoch, max(FEWEST_REPEATED, sum(it.epochs for it in challenge.route if isinstance(it, Train))))
    training.reach(last)
    for epoch, metrics in history:
        if epoch <= last:
            compare(metrics, training.metrics[epoch], f"training again to epoch {epoch} gives", SAME_TRAINING)
    if evidence.epoch > last:
        if history[-1].metrics["loss"] > (training.metrics[0]["loss"] + training.metrics[last]["loss"]) / 2:
            raise AlteredError(f"Its model has learned far too little for {evidence.epoch:,} epochs.")
        return
    for name in ("settled", "kept_epoch"):
        if getattr(state, name, None) != getattr(training.states[last], name, None):
            raise AlteredError(f"Training again gives another “{name.replace('_', ' ')}”.")


def _last_step(challenge: Challenge, evidence: Evidence) -> None:
    """The rate may have changed along the way, but not between the last step and the pass."""
    lab, state, _ = evidence
    model = state._fields[0]
    counter = {"epoch": state.epoch - 1} if "epoch" in state._fields else {}
    before = lab.start() if evidence.epoch == 1 else state._replace(**{model: state.before}, **counter)
    if not agree(state[0], lab.advance(before)[0]):
        raise AlteredError("Its last step does not follow from the one before.")


def _rose(challenge: Challenge, evidence: Evidence) -> None:
    _last_step(challenge, evidence)
    lab, state, history = evidence
    losses = [lab.measure(state._replace(w=metrics["w"]))["loss"] for _, metrics in history[-state.rises - 1 :]]
    if len(losses) <= state.rises or not all(earlier < later for earlier, later in pairwise(losses)):
        raise AlteredError("Its loss did not rise as often as it claims.")


def _arrived(challenge: Challenge, evidence: Evidence) -> None:
    lab: Any = evidence.lab
    for walker, epoch in zip(lab.walkers, evidence.state.arrived, strict=True):
        if epoch > evidence.epoch or evidence.history[-1].metrics[walker.metric] > 1.02 * walker.valley.lowest:
            raise AlteredError(f"The walker “{walker.name}” is not at the bottom, where it claims to have arrived.")


def _pretrained(challenge: Challenge, evidence: Evidence) -> None:
    """Feedback can come at any epoch, so this run cannot be repeated. Ten epochs easily beat the baseline."""
    lab, state, _ = evidence
    if state.before_choices is not None:
        state = lab.rescored(state._replace(parameters=state.before_choices))
    if state.loss > lab.start().bigram:
        raise AlteredError(f"Its model has learned far too little for {evidence.epoch:,} epochs.")


# By challenge, or else by lab.
AUDITS: dict[str, Callable[[Challenge, Evidence], None]] = {
    "houses-break": _rose,
    "houses-one-step": _last_step,
    "landscape": _trained_again,
    "backprop-no-bend": _last_step,
    "backprop-zero": _last_step,
    "batches-race": _trained_again,
    "batches-ravine": _arrived,
    "splits": _trained_again,
    "leakage": _trained_again,
    "imbalance": _trained_again,
    "bad-data": _trained_again,
    "text": _pretrained,
}
