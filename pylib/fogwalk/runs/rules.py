"""What a teacher's activity fixes in one lab. Outside an activity, the rules are empty."""

from typing import Any, NamedTuple

from fogwalk.labs import Lab, SettingError
from fogwalk.labs.settings import Values

NONE: Values = {}


class Rules(NamedTuple):
    settings: Values = NONE  # where the lab starts, over its defaults
    locked: frozenset[str] = frozenset()  # keys of settings and of actions
    hidden: frozenset[str] = frozenset()  # locked too, and not shown

    def fixes(self, key: str) -> bool:
        return key in self.locked or key in self.hidden

    def broken_by(self, lab: Lab[Any], values: Values) -> list[str]:
        """The locked settings to which `values` would give another value."""
        return [
            key
            for key, raw in values.items()
            if self.fixes(key) and lab.parse(key, raw) != self.settings.get(key, lab.settings[key].default)
        ]

    def enforce(self, lab: Lab[Any], values: Values) -> None:
        if keys := self.broken_by(lab, values):
            raise SettingError(refusal(lab, keys))

    def controls(self, lab: Lab[Any]) -> list[dict[str, Any]]:
        return [
            control | {"locked": True} if control["key"] in self.locked else control
            for control in lab.controls()
            if control["key"] not in self.hidden
        ]


def label_of(lab: Lab[Any], key: str) -> str:
    return (lab.settings.get(key) or lab.actions[key]).label


def refusal(lab: Lab[Any], keys: list[str]) -> str:
    return f"This activity locks: {', '.join(label_of(lab, key) for key in keys)}."
