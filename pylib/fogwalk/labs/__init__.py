"""One package per tab: settings, training, scene and challenges."""

from .challenge import Challenge, Enter, Press, Train
from .events import Change, Curve, History, Metrics, Moment, Recipe, Series, Sheet, Spotlight, Touch, Verdict
from .lab import Lab, action
from .settings import Choice, Count, Number, Rows, Seed, SettingError, Text, Toggle

__all__ = [
    "Challenge",
    "Change",
    "Choice",
    "Count",
    "Curve",
    "Enter",
    "History",
    "Lab",
    "Metrics",
    "Moment",
    "Number",
    "Press",
    "Recipe",
    "Rows",
    "Seed",
    "Series",
    "SettingError",
    "Sheet",
    "Spotlight",
    "Text",
    "Toggle",
    "Touch",
    "Train",
    "Verdict",
    "action",
]  # fmt: skip
