"""Recognises a TensorFlow Playground link. The network lab translates it, and is loaded only then."""

from collections.abc import Mapping
from importlib import import_module

from fogwalk.labs.course import package_of
from fogwalk.labs.settings import Values

LAB = "network"
SPEED = "60"  # Playground trains one epoch for each frame
KEYS = frozenset({
    "activation", "batchSize", "collectStats", "cosX", "cosY", "dataset", "discretize", "hideText", "initZero",
    "learningRate", "networkShape", "noise", "percTrainData", "problem", "regDataset", "regularization",
    "regularizationRate", "seed", "showTestData", "sinX", "sinY", "tutorial", "x", "xSquared", "xTimesY", "y",
    "ySquared",
})  # fmt: skip


def is_playground(pairs: Mapping[str, str]) -> bool:
    return "lab" not in pairs and any(key in KEYS or key.endswith("_hide") for key in pairs)


def translate(pairs: Mapping[str, str]) -> tuple[Values, list[str]]:
    """The network lab's settings, and a sentence for whatever is not carried over."""
    values, problems = import_module(f"{package_of(LAB)}.playground").translate(pairs)
    return values, problems
