"""Whole experiments at one press, and the settings that follow a change of data."""

from typing import Any

from fogwalk.labs import Change, action
from fogwalk.labs.lab import Action
from fogwalk.labs.settings import Place, Values

from .knobs import NOTHING, Knobs

QUICK: Values = {"activation": "relu", "start": "he", "loss": "cross-entropy", "optimiser": "adam"}
# The same for every table, so that the link tells nothing about one.
TABLE_TRAINING: Values = {**QUICK, "layers": (16, 8), "lr": 0.003, "batch": 32, "train": 60}
NOTHING_CHOSEN: Values = {**dict.fromkeys(("picked", "pointed", "across", "up"), NOTHING), "row": {}}

SPIRAL: Values = {
    **QUICK, "data": "spiral", "layers": (16, 16), "activation": "tanh", "start": "xavier", "lr": 0.02, "batch": 32,
    "train": 70,
}  # fmt: skip
TEN_CLASSES: Values = {**QUICK, "data": "blobs", "classes": 10, "layers": (12,), "lr": 0.01}
MEMORISING: Values = {**QUICK, "noise": 40, "train": 10, "layers": (32, 32), "lr": 0.01, "held_out": True}
DYING: Values = {"activation": "relu", "layers": (8, 8), "optimiser": "adam", "lr": 0.3}


def afresh(values: Values) -> dict[str, Any]:
    """These settings over the defaults. The learner's own table is left alone."""
    defaults = {key: setting.default for key, setting in Knobs.settings.items() if setting.linked}
    return {**defaults, **NOTHING_CHOSEN, "playground": "", **values}


def preset(label: str, about: str, values: Values, place: Place = "more") -> Action:
    def load(lab: Knobs, state: object) -> Change:
        return Change(afresh(values), restart=True, say=f"{about} Press Play.")

    return action(label, about, place, "Experiments" if place == "more" else "")(load)
