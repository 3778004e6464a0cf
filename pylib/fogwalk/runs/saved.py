"""A saved run: the settings, the model as it stands and its history, as versioned JSON.

It holds the state itself and never steps to replay, because a last bit of rounding can change where a run ends up.
"""

import json
import math
from itertools import pairwise
from types import UnionType
from typing import Any, Union, cast, get_args, get_origin

import numpy as np

from fogwalk.labs import Change, Moment, Rows, SettingError
from fogwalk.labs.course import lab_class

from .curve import curve_panel
from .edited import files_of
from .run import LARGEST, Run

FORMAT = "how-machines-learn run"
VERSION = 1
MOST_BYTES = 200_000_000  # room for the largest table that can be loaded


def save_run(run: Run) -> str:
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "lab": run.lab.id,
        "settings": {key: setting.to_json(run.values[key]) for key, setting in run.lab.settings.items()},
        "epoch": run.epoch,
        "state": {name: plain(value) for name, value in run.state._asdict().items()},
        "history": run.moments.before(run.epoch + 1),
        "code": run.edits,
    }
    return json.dumps(saved, allow_nan=False, separators=(",", ":"))


def parse_saved(content: bytes | str) -> dict[str, Any]:
    """The file's JSON, once it is known to be a saved run of a version that we read."""
    if len(content) > MOST_BYTES:
        raise SettingError(f"This file is larger than {MOST_BYTES // 10**6} MB, the limit for a saved run.")
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise SettingError(f"This is not a whole saved run: its JSON cannot be read ({error}).") from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT or not isinstance(saved.get("lab"), str):
        raise SettingError("This JSON file is not a run saved by How Machines Learn.")
    if saved.get("version") != VERSION:
        raise SettingError("This run was saved by a newer version of How Machines Learn. Open it with that one.")
    return saved


def code_in(saved: dict[str, Any]) -> dict[str, str] | None:
    """The edited files that the run was trained with, to be shown."""
    code, known = saved.get("code") or {}, files_of(lab_class(saved["lab"]))
    if not isinstance(code, dict) or not all(name in known and isinstance(text, str) for name, text in code.items()):
        raise SettingError("This saved run is damaged: its code is not this lab's.")
    return code or None


def restore_run(saved: dict[str, Any]) -> Run:
    """The run is always on the original code. Code in a file never runs by being opened."""
    lab = lab_class(saved["lab"])
    try:
        run = Run(lab, saved["settings"])
        fields = {name: restored(value) for name, value in saved["state"].items()}
        history = [moment_of(epoch, metrics) for epoch, metrics in saved["history"]]
        if any(later.epoch <= earlier.epoch for earlier, later in pairwise(history)):
            raise ValueError("its history is out of order")
        for name, value in fields.items():
            if not _is_a(type(run.state).__annotations__[name], value):
                raise ValueError(f"its {name} is not of the right kind")
        run.resume(moment_of(saved["epoch"], {}).epoch, type(run.state)(**fields), history)
        # Only the lab knows what a sound state is, so have it use this one before it replaces anything.
        if not all(abs(value) < LARGEST for value in run.metrics.values()):
            raise ValueError("its model does not give numbers")
        run.scene()
        run.details()
        curve_panel(run)
        if not run.blocked:
            with np.errstate(all="ignore"):
                run.lab.measure(run.lab.advance(run.state))
    except SettingError as error:
        raise SettingError(f"This saved run cannot be opened. {error}") from error
    except Exception as error:
        raise SettingError(f"This saved run is damaged ({type(error).__name__}: {str(error)[:120]}).") from error
    return run


def keep_tests_open(run: Run, replaced: Run) -> None:
    """A test set that has been seen stays seen, even in a run that was saved before the look."""
    if key := run.lab.test_record:
        seeds = {row[0] for row in run.values[key]}
        record = (*run.values[key], *(row for row in replaced.values[key] if row[0] not in seeds))
        if len(record) > cast("Rows", run.lab.settings[key]).most:
            raise SettingError(
                "Between them, this tab and the saved run have opened more test sets than the lab keeps track of. "
                "Open the run in a new tab."
            )
        run.apply(Change({key: record}))


def _is_a(declared: Any, value: Any) -> bool:
    """Whether a value is what a field of a state is declared to hold. Whole numbers there are all counts."""
    kind, parts = get_origin(declared) or declared, get_args(declared)
    if kind in (Union, UnionType):
        return any(_is_a(part, value) for part in parts)
    if kind is tuple:
        return type(value) is tuple and all(_is_a(parts[0], item) for item in value)
    if kind is int:
        return type(value) is int and 0 <= value < 10**12
    if type(value) is kind:
        return kind not in (float, np.ndarray) or not np.isnan(value).any()
    return kind is float and type(value) is int and abs(value) < LARGEST


def moment_of(epoch: Any, metrics: dict[str, Any]) -> Moment:
    if type(epoch) is not int or not 0 <= epoch < 10**12 or not all(abs(value) < LARGEST for value in metrics.values()):
        raise ValueError("its history holds an impossible number")
    return Moment(epoch, {name: float(value) for name, value in metrics.items()})


def plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        flat = value.ravel().tolist()
        # Whole numbers are 32 bits wide in the browser and 64 on the desktop; each gets its own.
        kind = "int" if value.dtype == np.dtype(int) else value.dtype.name
        return {"type": kind, "shape": value.shape, "values": flat if np.isfinite(value).all() else plain(tuple(flat))}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, np.generic):
        return plain(value.item())
    return {"float": str(value)} if isinstance(value, float) and not math.isfinite(value) else value


def restored(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(restored, value))
    if not isinstance(value, dict):
        return value
    if "float" in value:
        return float(value["float"])
    if np.dtype(value["type"]).kind not in "biuf":
        raise ValueError("an array holds something other than numbers")
    return np.array(restored(value["values"]), value["type"]).reshape(value["shape"])
