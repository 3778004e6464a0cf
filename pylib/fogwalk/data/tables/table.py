"""A table once it has been read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from fogwalk.data.tables.errors import TableError
from fogwalk.data.tables.limits import MAX_COLUMNS, MAX_ROWS, too_many_columns, too_many_rows
from fogwalk.models.arrays import Array

Kind = Literal["number", "text", "date"]


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers are floats, NaN where empty. Text and dates (ISO 8601) are strings, "" where empty."""

    columns: dict[str, Array]
    kinds: dict[str, Kind]
    name: str = ""
    units: dict[str, str] = field(default_factory=dict)  # such as "$" or "%", for the columns that showed one
    notes: tuple[str, ...] = ()  # what was cleaned or skipped, as sentences

    @property
    def row_count(self) -> int:
        return len(next(iter(self.columns.values())))

    @property
    def empty_counts(self) -> dict[str, int]:
        return {name: int(is_empty(values).sum()) for name, values in self.columns.items()}

    def to_json(self) -> dict[str, Any]:
        """Plain data for `json.dumps`. An empty number is null, because JSON has no NaN."""
        columns = [
            {
                "name": name,
                "kind": self.kinds[name],
                "unit": self.units.get(name, ""),
                "values": [None if value != value else value for value in values.tolist()],
            }
            for name, values in self.columns.items()
        ]
        return {"name": self.name, "columns": columns, "notes": list(self.notes)}

    @classmethod
    def from_json(cls, saved: Any) -> "Table":
        try:
            columns = saved["columns"]
            if len(columns) > MAX_COLUMNS:
                raise too_many_columns()
            table = cls(
                columns={str(column["name"]): _restore(column["kind"], column["values"]) for column in columns},
                kinds={str(column["name"]): column["kind"] for column in columns},
                name=str(saved["name"]),
                units={str(column["name"]): str(column["unit"]) for column in columns if column["unit"]},
                notes=tuple(map(str, saved["notes"])),
            )
            if len(table.columns) != len(columns) or len(set(map(len, table.columns.values()))) != 1:
                raise ValueError("its columns need different names and the same length")
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise TableError(f"The saved table is damaged ({error}).") from error
        return table


def _restore(kind: str, values: list[Any]) -> Array:
    if len(values) > MAX_ROWS:
        raise too_many_rows()
    if kind == "number":
        numbers = np.array([math.nan if value is None else float(value) for value in values])
        if np.isinf(numbers).any():
            raise ValueError("a number is infinite")
        return numbers
    if kind not in ("text", "date") or not all(isinstance(value, str) for value in values):
        raise ValueError("a column is not of its kind")
    if kind == "date":
        np.array(values, dtype="datetime64[s]")  # raises unless each one is a date
    return text_array(values)


def is_empty(values: Array) -> Array:
    return np.asarray(np.isnan(values) if values.dtype.kind == "f" else values == "")


def text_array(cells: Sequence[str]) -> Array:
    """Ordinary string arrays pad every cell to the longest, so one long comment could fill the memory."""
    lengths = list(map(len, cells))
    padded_size = len(cells) * max(lengths, default=0)
    return np.array(cells, dtype=str if padded_size <= 4 * sum(lengths) + 100_000 else np.dtypes.StringDType())
