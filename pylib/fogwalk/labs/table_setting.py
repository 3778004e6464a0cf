"""The learner's own table, as a setting. It is apart from the others so that chapter 1 loads no table code."""

from typing import Any, Unpack

from fogwalk.data.tables import Table

from .settings import Common, Setting, Values


class OwnTable(Setting[Table | None]):
    """A place to drop, pick or paste a table. The page has it read, and then turns this control to the result."""

    kind = "table"
    allowed = "a table, such as fogwalk.read_table gives"

    def __init__(self, label: str, help: str, used_when: Values, **common: Unpack[Common]) -> None:
        common["linked"] = False
        super().__init__(label, None, help, **common)
        self.used_when = used_when  # the other settings with which the lab trains on it

    def convert(self, raw: Any) -> Table | None:
        return raw if raw is None or isinstance(raw, Table) else Table.from_json(raw)

    def spell(self, value: Table | None) -> str:
        return (value.name or "pasted table") if value else ""

    def to_json(self, value: Table | None) -> Any:
        return value and value.to_json()

    def describe(self, value: Table | None) -> dict[str, Any]:
        return super().describe(None) | {"value": self.spell(value)}
