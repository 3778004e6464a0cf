"""A lab declares each setting once, as a class attribute. Controls, links and validation derive from it."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, Self, TypedDict, TypeVar, Unpack, overload

from fogwalk.scene import number

T = TypeVar("T")
Values = Mapping[str, Any]
Place = Literal["main", "more", "hidden"]
RowsValue = tuple[tuple[float, ...], ...]


class SettingError(ValueError):
    """A value that cannot be used. The message is for the learner."""


class Common(TypedDict, total=False):
    key: str  # in links; the attribute's name unless given
    effect: Literal["restart", "live", "view"]  # starts again; carries on from the present model; only redraws
    place: Place
    group: str  # a heading among the folded controls
    when: Callable[[Any], bool]  # given the lab: is the control shown?
    linked: bool  # False keeps the learner's own material out of the link


def quoted(raw: object) -> str:
    text = str(raw)
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


class Setting(Generic[T]):
    kind: str

    def __init__(self, label: str, default: T, help: str, **common: Unpack[Common]) -> None:
        self.label, self.default, self.help = label, default, help
        self.key = common.get("key", "")
        self.effect = common.get("effect", "restart")
        self.place = common.get("place", "more")
        self.group = common.get("group", "")
        self.when: Callable[[Any], bool] = common.get("when", lambda lab: True)
        self.linked = common.get("linked", True)

    def __set_name__(self, owner: type, name: str) -> None:
        self.key = self.key or name

    @overload
    def __get__(self, lab: None, owner: type) -> Self: ...
    @overload
    def __get__(self, lab: object, owner: type) -> T: ...
    def __get__(self, lab: Any, owner: type) -> Any:
        return self if lab is None else lab.values[self.key]

    @property
    def allowed(self) -> str:
        """What it takes, in words that follow "must be"."""
        raise NotImplementedError

    def convert(self, raw: Any) -> T:
        """The value that `raw` spells; ValueError or TypeError if there is none."""
        raise NotImplementedError

    def parse(self, raw: object) -> T:
        try:
            return self.convert(raw)
        except (ValueError, TypeError, OverflowError):
            raise SettingError(f"{self.label} ({self.key}) must be {self.allowed}, not {quoted(raw)}.") from None

    def spell(self, value: T) -> str:
        """The value as a link has it."""
        return str(value)

    def show(self, value: T) -> str:
        """The value as a sentence has it."""
        return self.spell(value)

    def to_json(self, value: T) -> Any:
        """The value as a saved run has it. `convert` takes it back."""
        return value

    def describe(self, value: T) -> dict[str, Any]:
        """What the page needs to draw the control."""
        names = ("kind", "key", "label", "help", "place", "group")
        return {name: getattr(self, name) for name in names} | {"value": value}


def spell_number(value: float) -> str:
    return repr(value).removesuffix(".0")


class Number(Setting[float]):
    """A slider with a box to type in. `step` is the slider's; any value in range can be typed."""

    kind = "number"

    def __init__(
        self, label: str, default: float, low: float, high: float, help: str,
        step: float = 0, log: bool = False, **common: Unpack[Common],
    ) -> None:  # fmt: skip
        super().__init__(label, default, help, **common)
        self.low, self.high, self.step, self.log = low, high, step or (high - low) / 100, log

    @property
    def allowed(self) -> str:
        return f"a number from {number(self.low, 6)} to {number(self.high, 6)}"

    def convert(self, raw: Any) -> float:
        value = float(raw.replace("−", "-") if isinstance(raw, str) else raw)
        if not self.low <= value <= self.high:
            raise ValueError
        return value

    def clamp(self, value: float, decimals: int = 2) -> float:
        """The nearest allowed value to where something was dragged, short enough for a link."""
        return min(max(round(value, decimals), self.low), self.high)

    def spell(self, value: float) -> str:
        return spell_number(value)

    def describe(self, value: float) -> dict[str, Any]:
        return super().describe(value) | {"low": self.low, "high": self.high, "step": self.step, "log": self.log}


class Count(Setting[int]):
    kind = "number"

    def __init__(
        self, label: str, default: int, low: int, high: int, help: str, log: bool = False, **common: Unpack[Common]
    ) -> None:
        super().__init__(label, default, help, **common)
        self.low, self.high, self.log = low, high, log

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def convert(self, raw: Any) -> int:
        value = float(raw)
        if not (value.is_integer() and self.low <= value <= self.high):
            raise ValueError
        return int(value)

    def describe(self, value: int) -> dict[str, Any]:
        return super().describe(value) | {"low": self.low, "high": self.high, "step": 1, "log": self.log, "whole": True}


class Seed(Count):
    """A button, such as "New data", that moves on to the next seed."""

    kind = "seed"

    def __init__(self, label: str, help: str, default: int = 0, **common: Unpack[Common]) -> None:
        super().__init__(label, default, 0, 999_999, help, **common)


class Choice(Setting[str]):
    """`options` maps each value to its label. The first is the default unless one is given."""

    kind = "choice"

    def __init__(
        self, label: str, options: Mapping[str, str], help: str, default: str = "", **common: Unpack[Common]
    ) -> None:
        super().__init__(label, default or next(iter(options)), help, **common)
        self.options = options

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def convert(self, raw: Any) -> str:
        for value in (str(raw), str(raw).strip().lower()):
            if value in self.options:
                return value
        raise ValueError

    def show(self, value: str) -> str:
        return self.options[value]

    def describe(self, value: str) -> dict[str, Any]:
        return super().describe(value) | {"options": [list(option) for option in self.options.items()]}


class Toggle(Setting[bool]):
    kind = "toggle"
    allowed = "1 (on) or 0 (off)"

    def convert(self, raw: Any) -> bool:
        return ("0", "1", "false", "true", "off", "on").index(str(raw).strip().lower()) % 2 == 1

    def spell(self, value: bool) -> str:
        return str(int(value))

    def show(self, value: bool) -> str:
        return "on" if value else "off"


class Text(Setting[str]):
    kind = "text"

    def __init__(
        self, label: str, default: str, longest: int, help: str, lines: int = 1, **common: Unpack[Common]
    ) -> None:
        super().__init__(label, default, help, **common)
        self.longest, self.lines = longest, lines

    @property
    def allowed(self) -> str:
        return f"text of at most {self.longest:,} characters"

    def convert(self, raw: Any) -> str:
        if not isinstance(raw, str) or len(raw) > self.longest:
            raise ValueError
        return raw.encode(errors="replace").decode()  # half of an emoji could go in no link and no file

    def show(self, value: str) -> str:
        return quoted(value)

    def describe(self, value: str) -> dict[str, Any]:
        return super().describe(value) | {"lines": self.lines}


class Rows(Setting[RowsValue]):
    """Rows of numbers that the learner edits in the picture, such as points. A link has `1,200;1.5,300`."""

    kind = "rows"

    def __init__(
        self, label: str, default: RowsValue, ranges: tuple[tuple[float, float], ...], most: int, help: str,
        **common: Unpack[Common],
    ) -> None:  # fmt: skip
        common["place"] = "hidden"
        super().__init__(label, default, help, **common)
        self.ranges, self.most = ranges, most

    @property
    def allowed(self) -> str:
        cells = ", ".join(f"{number(low, 6)} to {number(high, 6)}" for low, high in self.ranges)
        return f"at most {self.most:,} rows of numbers ({cells}), with commas within rows and semicolons between"

    def convert(self, raw: Any) -> RowsValue:
        rows = [row.split(",") for row in raw.split(";") if row] if isinstance(raw, str) else raw
        if len(rows) > self.most:
            raise ValueError
        value = tuple(tuple(float(cell) for cell in row) for row in rows)
        if not all(low <= cell <= high for row in value for cell, (low, high) in zip(row, self.ranges, strict=True)):
            raise ValueError
        return value

    def clamp(self, *row: float, decimals: int = 2) -> tuple[float, ...]:
        cells = zip(row, self.ranges, strict=True)
        return tuple(float(min(max(round(cell, decimals), low), high)) for cell, (low, high) in cells)

    def spell(self, value: RowsValue) -> str:
        return ";".join(",".join(map(spell_number, row)) for row in value)

    def show(self, value: RowsValue) -> str:
        return "as given" if value == self.default else "edited"
