"""Kinds of setting that only this lab needs."""

from dataclasses import asdict
from typing import Any, Unpack

from fogwalk.data.training import Plan
from fogwalk.labs.settings import Common, Setting

MOST_LAYERS = 8
MOST_UNITS = 64


class Layers(Setting[tuple[int, ...]]):
    """The units in each hidden layer, typed as `4,2`."""

    kind = "text"
    allowed = f"up to {MOST_LAYERS} whole numbers from 1 to {MOST_UNITS} with commas between, such as 4,2, or none"

    def convert(self, raw: Any) -> tuple[int, ...]:
        if isinstance(raw, str):
            raw = [] if raw.strip().lower() in ("none", "0") else raw.replace(",", " ").split()
        counts = [float(count) for count in ([raw] if isinstance(raw, int) else raw)]
        if len(counts) > MOST_LAYERS or not all(count.is_integer() and 1 <= count <= MOST_UNITS for count in counts):
            raise ValueError
        return tuple(map(int, counts))

    def spell(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value)) or "none"

    def describe(self, value: tuple[int, ...]) -> dict[str, Any]:
        return super().describe(value) | {"value": self.spell(value), "lines": 1}


class Columns(Setting[Plan | None]):
    """What to predict and from what; None takes the suggestion. A link has `task;target;features;categories`."""

    kind = "columns"
    allowed = "a task, a target, features and categories, with semicolons between"

    def __init__(self, label: str, help: str, **common: Unpack[Common]) -> None:
        common["place"] = "hidden"
        super().__init__(label, None, help, **common)

    def convert(self, raw: Any) -> Plan | None:
        if raw is None or isinstance(raw, Plan):
            return raw
        if isinstance(raw, str):
            parts: list[Any] = raw.split(";")
            parts[2:] = [list(filter(None, names.split(","))) for names in parts[2:]]
        else:
            parts = [dict(raw).get(name) for name in ("task", "target", "features", "as_categories")]
        task, target, features, categories = parts
        if task not in ("classification", "regression"):
            raise ValueError
        return Plan(str(target), tuple(dict.fromkeys(map(str, features))), task, tuple(map(str, categories)))

    def spell(self, value: Plan | None) -> str:
        if value is None:
            return ""
        return ";".join([value.task, value.target, ",".join(value.features), ",".join(value.as_categories)])

    def show(self, value: Plan | None) -> str:
        return "as chosen" if value else "as suggested"

    def to_json(self, value: Plan | None) -> Any:
        return value and asdict(value)


class TypedRow(Setting[dict[str, str]]):
    """What the learner has typed for a new row, by column."""

    kind = "row"
    allowed = "a value for each column"

    def convert(self, raw: Any) -> dict[str, str]:
        return {str(name): str(text) for name, text in dict(raw).items()}
