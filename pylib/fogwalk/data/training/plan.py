"""What to predict and from what, with a first guess for any table."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fogwalk.data.tables.errors import TableError
from fogwalk.data.tables.table import Table, is_empty

Task = Literal["classification", "regression"]
MAX_CLASSES = 10

_TARGET_NAMES = ("target", "label", "class", "outcome", "species", "survived", "diagnosis", "price", "saleprice")
_IDENTIFIER_NAME = re.compile(r"(?i:(?<![a-z])(?:id|uuid|key|index|row|rownames?|no|nr))\.?$|[a-z]I[dD]$|^(?i:id)[ _]")
_POSTCODE_NAME = re.compile(r"(?<![a-z])(?:zip|zipcode|postcode|postal|plz)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Plan:
    target: str
    features: tuple[str, ...]
    task: Task
    as_categories: tuple[str, ...] = ()  # columns of numbers that are really labels, such as postcodes
    max_levels: int = 20  # a category's rarer labels share one input, "other"


def suggest_plan(table: Table, target: str | None = None) -> Plan:
    """Leaves out identifiers, dates, free text and columns that never change, unless nothing else is left."""
    distinct = {name: _distinct_count(table, name) for name in table.columns}
    varying = [name for name in table.columns if distinct[name] > 1]
    useful = [name for name in varying if table.kinds[name] != "date" and not is_identifier(table, name)]
    if target is None:
        possible = [name for name in useful if table.kinds[name] == "number" or distinct[name] <= MAX_CLASSES]
        if not possible:
            raise TableError(f"No column can be predicted: that takes numbers that vary, or 2 to {MAX_CLASSES} kinds.")
        named = (name for wanted in _TARGET_NAMES for name in possible if name.lower() == wanted)
        target = next(named, possible[-1])
    check_columns(table, [target])

    repeating = max(MAX_CLASSES, table.row_count // 2)
    features = [name for name in useful if table.kinds[name] == "number" or distinct[name] <= repeating]
    features = [name for name in features if name != target] or [name for name in varying if name != target]
    if not features:
        raise TableError("The table needs a second column that varies, to predict from.")
    postcodes = [name for name in features if table.kinds[name] == "number" and _POSTCODE_NAME.search(name)]
    has_classes = table.kinds[target] != "number" or (
        distinct[target] <= min(MAX_CLASSES, max(2, table.row_count // 5)) and _is_whole(table, target)
    )
    return Plan(target, tuple(features), "classification" if has_classes else "regression", tuple(postcodes))


def is_identifier(table: Table, name: str) -> bool:
    """Whether a column names its rows rather than describing them."""
    values = table.columns[name]
    filled = values[~is_empty(values)]
    if table.kinds[name] == "date" or len(filled) < 3 or (table.kinds[name] == "number" and not _is_whole(table, name)):
        return False
    distinct_share = _distinct_count(table, name) / len(filled)
    if _IDENTIFIER_NAME.search(name) and distinct_share > 0.5:
        return True
    if table.kinds[name] == "text":
        return len(filled) > MAX_CLASSES and distinct_share >= 0.95
    counts_the_rows = filled[0] in (0, 1) and bool((np.diff(filled) == 1).all())
    return counts_the_rows and len(table.columns) > 2  # of two columns, it is the x of a curve


def check_columns(table: Table, names: list[str]) -> None:
    for name in names:
        if name not in table.columns:
            raise TableError(f"The table has no column named “{name}”.")


def _distinct_count(table: Table, name: str) -> int:
    values = table.columns[name]
    return len(set(values[~is_empty(values)].tolist()))


def _is_whole(table: Table, name: str) -> bool:
    values = np.nan_to_num(table.columns[name])
    return bool((values == np.round(values)).all())
