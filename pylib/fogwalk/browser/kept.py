"""What a reload keeps: each setting that the learner has changed, their own table or text among them.

The page stores each as text under a name, and hands them all back when it starts. Training begins again.
"""

import json
import pickle
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fogwalk.labs import Change
from fogwalk.labs.settings import Setting, Values
from fogwalk.runs.run import Run

VERSION = 1
MOST_BYTES = 2_000_000  # a browser gives a tab about 5 MB, and a larger table would be slow to spell out


def give_back(run: Run, kept: Mapping[str, str]) -> None:
    """Set a new run up as it was before the reload. Anything that no longer fits is left out."""
    values = {}
    for key, setting in run.lab.settings.items():
        with suppress(LookupError, TypeError, ValueError, RecursionError):
            stored = json.loads(kept[f"{run.lab.id} {key}"])
            if stored["version"] == VERSION:
                values[key] = setting.parse(stored["value"])
    if values:
        with suppress(ValueError):
            run.apply(Change(values, restart=True))


def to_keep(run: Run, before: Values) -> dict[str, str | None]:
    """The text to store for each setting that differs from `before`, or None where it is too large."""
    return {
        f"{run.lab.id} {key}": _spelled(setting, run.values[key])
        for key, setting in run.lab.settings.items()
        if run.values[key] != before[key]
    }


def _spelled(setting: Setting[Any], value: Any) -> str | None:
    if len(pickle.dumps(value, pickle.HIGHEST_PROTOCOL)) > MOST_BYTES:
        return None
    return json.dumps({"version": VERSION, "value": setting.to_json(value)}, separators=(",", ":"))
