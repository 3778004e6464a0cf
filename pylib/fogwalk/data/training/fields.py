"""How one column becomes inputs. Each is fitted on training rows alone, and holds only plain data."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from fogwalk.data.scaling import Scaler, fit_scaler
from fogwalk.data.tables.cells import MISSING, fold, is_missing_number, tidy
from fogwalk.data.tables.dates import days_since_1970, parse_date
from fogwalk.data.tables.errors import TableError, quote
from fogwalk.data.tables.numbers import parse_number
from fogwalk.data.tables.table import text_array
from fogwalk.models.arrays import Array

LARGEST = 1e150  # the square of a larger number overflows


@dataclass(frozen=True)
class Quantity:
    """A number or a date: one standardised input. An empty cell gets the training mean."""

    name: str
    mean: float
    spread: float
    unit: str = ""
    is_date: bool = False  # then the mean and spread are in days

    @property
    def input_names(self) -> list[str]:
        return [self.name]

    def encode(self, values: Array) -> Array:
        scaled = self._scaler().apply(days_since_1970(values) if self.is_date else values)
        return np.nan_to_num(scaled)[:, None]

    def decode(self, scaled: Array) -> Array:
        return self._scaler().undo(scaled)

    def read(self, typed: object) -> Array:
        """One value from a form, as a column of one row."""
        text = _typed_text(typed)
        if is_missing_number(text):
            return np.array(["" if self.is_date else math.nan])
        if self.is_date:
            dates = {parse_date(text), parse_date(text, month_first=True)} - {None}
            if len(dates) != 1:
                raise TableError(f"For {quote(self.name)}, write the date like 2024-01-31, not {quote(text)}.")
            return np.array([dates.pop()])
        number = parse_number(text)
        if not number or abs(number.value(".")) > LARGEST:
            raise TableError(f"For {quote(self.name)}, {quote(text)} is not a number that can be used.")
        if number.unit not in ("", self.unit):
            raise TableError(f"For {quote(self.name)}, give the number in the table's own unit, without {number.unit}.")
        if number.is_ambiguous and "," in text:
            raise TableError(f"For {quote(self.name)}, {quote(text)} could be two numbers. Write it without a comma.")
        return np.array([number.value(".")])

    def _scaler(self) -> Scaler:
        return Scaler(np.asarray(self.mean), np.asarray(self.spread))


@dataclass(frozen=True)
class Category:
    """One input per label, 1 for the row's own and 0 for the rest. "" (empty) is a label like any other."""

    name: str
    levels: tuple[str, ...]
    has_other: bool = False  # a last input for all other labels; without it they give all zeros

    @property
    def input_names(self) -> list[str]:
        labels = [level or "(empty)" for level in self.levels] + ["(other)"] * self.has_other
        return [f"{self.name}: {label}" for label in labels]

    def indices(self, values: Array) -> Array:
        position = {level: index for index, level in enumerate(self.levels)}
        return np.array([position.get(label, len(self.levels)) for label in as_labels(values)], dtype=int)

    def encode(self, values: Array) -> Array:
        return np.asarray(self.indices(values)[:, None] == np.arange(len(self.levels) + self.has_other), dtype=float)

    def read(self, typed: object) -> Array:
        text = _typed_text(typed)
        matches = [level for level in self.levels if fold(level) == fold(text)]
        if text in self.levels or matches:
            return text_array([text if text in self.levels else matches[0]])
        if text.lower() in MISSING:
            return text_array([""])
        if not self.has_other:
            known = ", ".join(filter(None, self.levels))
            raise TableError(f"For {quote(self.name)}, the training rows had no {quote(text)}. They had: {known}.")
        return text_array([text])


def fit_quantity(name: str, training_values: Array, unit: str, is_date: bool) -> Quantity:
    numbers = days_since_1970(training_values) if is_date else training_values
    filled = numbers[~np.isnan(numbers)]
    if not len(filled):
        raise TableError(f"The column {quote(name)} is empty in every training row. Leave it out.")
    scaler = fit_scaler(filled)
    return Quantity(name, float(scaler.mean), float(scaler.spread), unit, is_date)


def fit_category(name: str, training_values: Array, max_levels: int) -> Category:
    counts = Counter(as_labels(training_values))
    commonest = sorted(counts, key=lambda label: (-counts[label], label))[:max_levels]
    return Category(name, tuple(sorted(commonest)), has_other=len(counts) > max_levels)


def as_labels(values: Array) -> list[str]:
    return list(map(_number_label, values.tolist()) if values.dtype.kind == "f" else values.tolist())


def _number_label(number: float) -> str:
    return "" if math.isnan(number) else repr(number + 0.0).removesuffix(".0")


def _typed_text(typed: object) -> str:
    if isinstance(typed, float):
        return _number_label(float(typed))
    return "" if typed is None else tidy(str(typed))
