"""A TensorFlow Playground link as this lab's settings."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from fogwalk.labs import SettingError
from fogwalk.labs.settings import quoted
from fogwalk.models.plane import FEATURES

from .knobs import Knobs

RENAMED = {
    "activation": "activation",
    "regularization": "penalty",
    "regularizationRate": "strength",
    "batchSize": "batch",
    "learningRate": "lr",
    "noise": "noise",
    "networkShape": "layers",
    "percTrainData": "train",
    "dataset": "data",
    "regDataset": "data",
}
SWITCHES = {
    "showTestData": "held_out",
    "discretize": "hard",
    **{feature.playground_key: name for name, feature in FEATURES.items()},
}
NO_COUNTERPART = ("cosX", "cosY", "hideText", "collectStats", "tutorial")
KEYS = frozenset({*RENAMED, *SWITCHES, *NO_COUNTERPART, "problem", "seed", "initZero"})
OTHER_NUMBERS = (
    "Playground's seed gives other random numbers here: the same kind of points and weights, not the same ones."
)


class Translation(NamedTuple):
    values: dict[str, Any]
    problems: list[str]  # whatever is not carried over


def read_address(address: str) -> Translation:
    pairs = dict(parse_qsl(address.strip().rpartition("#")[2], keep_blank_values=True))
    if "lab" in pairs or not KEYS & pairs.keys():
        raise SettingError("That holds no Playground settings. Copy the whole address, with the part after the #.")
    return translate(pairs)


def translate(pairs: Mapping[str, str]) -> Translation:
    # To Playground a blank is a setting left out, except that a blank shape has no hidden layer.
    given = {key: raw for key, raw in pairs.items() if raw.strip() or key == "networkShape"}
    values: dict[str, Any] = {}
    problems = []
    task = given.pop("problem", "classification")
    if task not in ("classification", "regression"):
        problems.append(f"Playground's problem must be classification or regression, not {quoted(task)}.")
    given.pop("dataset" if task == "regression" else "regDataset", None)
    if task == "regression":
        given.setdefault("regDataset", "reg-plane")
    if not given.get("regularizationRate", "0").strip("0."):  # a penalty of no strength is no penalty
        given.pop("regularizationRate", None)
        given.pop("regularization", None)

    left_out = []
    for key, raw in given.items():
        if key in RENAMED:
            try:
                values[RENAMED[key]] = Knobs.parse(RENAMED[key], raw)
            except SettingError as error:
                problems.append(f"Playground's {key} is not carried over. {error}")
        elif key in SWITCHES:
            values[SWITCHES[key]] = raw != "false"
        elif key == "initZero":
            values["start"] = "playground" if raw == "false" else "zero"
        elif key == "seed":
            seed = int("".join(digit for digit in raw if digit in "0123456789")[-6:] or 0)
            values |= {"data_seed": seed, "weight_seed": seed}
            problems.append(OTHER_NUMBERS)
        elif raw != "false":
            left_out.append(key)
    return Translation(values, problems + _name(left_out))


def _name(keys: list[str]) -> list[str]:
    hidden = [key.removesuffix("_hide") for key in keys if key.endswith("_hide")]
    others = [key for key in keys if not key.endswith("_hide")]
    sentences = {"Controls that Playground would hide stay in view": hidden, "These have no counterpart here": others}
    return [f"{start}: {', '.join(map(quoted, names[:20]))}." for start, names in sentences.items() if names]
