"""The chapters and their labs, in order. A lab's code is imported only when it is asked for."""

from importlib import import_module
from typing import Any, NamedTuple

from .lab import Lab
from .settings import SettingError, quoted


class Chapter(NamedTuple):
    id: str
    title: str
    labs: list[str]


CHAPTERS = (
    Chapter(
        "loop",
        "The loop",
        [
            "houses",
            "perceptron",
            "landscape",
            "backprop",
            "overfitting",
        ],
    ),
    Chapter(
        "real-data",
        "Real data",
        [
            "batches",
            "splits",
            "leakage",
            "imbalance",
            "bad-data",
        ],
    ),
    Chapter(
        "bigger-ideas",
        "Bigger ideas",
        [
            "network",
            "digits",
            "clusters",
            "maze",
            "text",
        ],
    ),
)
CHAPTER_OF = {lab: chapter for chapter in CHAPTERS for lab in chapter.labs}
FIRST_LAB = CHAPTERS[0].labs[0]


def chapter_of(lab_id: str) -> Chapter:
    if lab_id not in CHAPTER_OF:
        raise SettingError(f"There is no lab called {quoted(lab_id)}. The labs are {', '.join(CHAPTER_OF)}.")
    return CHAPTER_OF[lab_id]


def package_of(lab_id: str) -> str:
    chapter_of(lab_id)
    return f"{__package__}.{lab_id.replace('-', '_')}"


def lab_class(lab_id: str) -> type[Lab[Any]]:
    found: type[Lab[Any]] = import_module(package_of(lab_id)).LAB
    return found
