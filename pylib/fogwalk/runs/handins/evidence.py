"""The run that passed a challenge, cut down to what its check needs."""

from binascii import a2b_base64, b2a_base64
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fogwalk.labs import Challenge, History, Lab

from ..saved import moment_of, plain, restored

MOMENTS = 12  # the furthest that any check looks back
OPTIMISERS_FIELDS = ("memory", "memories", "velocity")  # these only matter for training on
MANY_NUMBERS = 1000  # a field with more is packed as 32-bit floats, a quarter the size of their digits


class AlteredError(Exception):
    """The evidence says something that its own model does not bear out. The message is for the teacher."""


class Evidence(NamedTuple):
    lab: Lab[Any]
    state: Any
    history: History  # ends with the epoch of the pass

    @property
    def epoch(self) -> int:
        return self.history[-1].epoch


def write_evidence(challenge: Challenge, evidence: Evidence, exact: bool = False) -> dict[str, Any]:
    lab, state, history = evidence
    given = _given(type(lab), challenge)
    return {
        "settings": {
            key: lab.settings[key].to_json(lab.values[key])
            for key in _open_settings(type(lab), challenge)
            if lab.values[key] != given[key]
        },
        "state": {
            name: plain(value) if exact or _floats_in(value) <= MANY_NUMBERS else _packed(value)
            for name, value in state._asdict().items()
            if name not in OPTIMISERS_FIELDS
        },
        "history": [[epoch, dict(metrics)] for epoch, metrics in history[-MOMENTS:]],
    }


def read_evidence(lab_class: type[Lab[Any]], challenge: Challenge, run: dict[str, Any]) -> Evidence:
    """A run that is not in this form raises whatever it trips over."""
    values = _given(lab_class, challenge)
    for key, raw in run["settings"].items():
        values[key] = lab_class.parse(key, raw)
        if key not in _open_settings(lab_class, challenge):
            raise AlteredError(f"It changes “{lab_class.settings[key].label}”, which the challenge fixes.")
    lab = lab_class(values, {})
    start = lab.start()
    fields = {name: _unpacked(run["state"][name]) for name in start._fields if name not in OPTIMISERS_FIELDS}
    history = [moment_of(epoch, metrics) for epoch, metrics in run["history"][-MOMENTS:]]
    if not history or any(earlier.epoch >= later.epoch for earlier, later in pairwise(history)):
        raise AlteredError("Its epochs are missing or out of order.")
    return Evidence(lab, start._replace(**fields), history)


def _given(lab_class: type[Lab[Any]], challenge: Challenge) -> dict[str, Any]:
    return lab_class.defaults() | {key: lab_class.parse(key, raw) for key, raw in challenge.settings.items()}


def _open_settings(lab_class: type[Lab[Any]], challenge: Challenge) -> list[str]:
    """Those that the learner may change. Their own material is among them only if the challenge asks for it."""
    return [
        key
        for key, setting in lab_class.settings.items()
        if key in challenge.free or (setting.effect == "view" and (setting.linked or key in challenge.settings))
    ]


def _floats_in(value: Any) -> int:
    if isinstance(value, tuple):
        return sum(map(_floats_in, value))
    return value.size if isinstance(value, np.ndarray) and value.dtype.kind == "f" else 0


def _packed(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_packed(item) for item in value]
    return {"shape": value.shape, "float32": b2a_base64(value.astype("<f4").tobytes(), newline=False).decode()}


def _unpacked(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_unpacked, value))
    if isinstance(value, dict) and "float32" in value:
        value = np.frombuffer(a2b_base64(value["float32"]), "<f4").astype(float).reshape(value["shape"])
    else:
        value = restored(value)
    # An empty array can have a billion rows at no cost to its file.
    if isinstance(value, np.ndarray) and not value.size:
        raise ValueError("an array is empty")
    return value
