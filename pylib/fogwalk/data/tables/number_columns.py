"""Reads a column of numbers. The column as a whole, then the rest of the file, settles what 1,234 means."""

import math
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from fogwalk.data.tables.cells import is_missing_number
from fogwalk.data.tables.errors import counted, quote
from fogwalk.data.tables.numbers import Number, parse_number, to_float
from fogwalk.data.tables.reading import RawColumn, Reading
from fogwalk.models.arrays import Array

MARKS = {"point": ".", "comma": ","}
STRAY_SHARE = 0.1  # with more words than this among its numbers, a column is text without asking

_JOINT = "\0"  # no cell holds it
_SHAPE = bytes.maketrans(b"23456789", b"11111111")
_NOT_PLAIN = re.compile(r"[^0-9.eE+\-\x00]")
_CERTAIN_POINT = re.compile(r"\.(?:(?![0-9]{3}\x00)|(?<=[0-9]{4}\.)|(?<![0-9]\.)|(?<=[^0-9]0\.))")
_CODE = re.compile(r"\x00(?:0[0-9]{2,}|[0-9]{17,})(?=\x00)")


@dataclass
class PlainNumbers:
    """The fast path: numbers as a program writes them."""

    values: Array
    evidence: set[str]  # the decimal marks that the column proves


@dataclass
class WrittenNumbers:
    """Cells that differ only in their digits 1 to 9 have one shape, and each shape is parsed just once."""

    shapes: list[bytes]  # one per cell
    examples: dict[bytes, str]  # the first cell of each shape
    numbers: dict[bytes, Number]  # the parsed examples
    strays: dict[bytes, int]  # shapes that are neither a number nor empty, and how many cells have each
    spelled_empty: int
    number_count: int

    @property
    def evidence(self) -> set[str]:
        return {number.marks for number in self.numbers.values() if len(number.marks) == 1}

    @property
    def stray_count(self) -> int:
        return sum(self.strays.values())


def first_code(column: RawColumn) -> str | None:
    """A cell such as 02134, or a 17-digit key, that would lose digits as a number."""
    found = _CODE.search(_joined(column))
    return found[0][1:] if found else None


def plain_numbers(column: RawColumn) -> PlainNumbers | None:
    joined = _joined(column)
    if _NOT_PLAIN.search(joined):
        return None
    has_points = "." in joined
    if has_points and not _CERTAIN_POINT.search(joined):
        return None
    try:
        values = np.array([float(cell) if cell else math.nan for cell in column.cells])
    except ValueError:
        return None
    return None if np.isinf(values).any() else PlainNumbers(values, {"."} if has_points else set())


def written_numbers(column: RawColumn, insist: bool) -> WrittenNumbers | None:
    """None if most of the filled cells are not numbers, unless the user insists."""
    shapes = _JOINT.join(column.cells).encode(errors="replace").translate(_SHAPE).split(_JOINT.encode())
    found = WrittenNumbers(shapes, dict(zip(reversed(shapes), reversed(column.cells), strict=True)), {}, {}, 0, 0)
    stray_count = 0
    for shape, count in Counter(shapes).items():
        example = found.examples[shape]
        if number := parse_number(example):
            found.numbers[shape] = number
            found.number_count += count
        elif is_missing_number(example):
            found.spelled_empty += count if example else 0
        else:
            found.strays[shape] = count
            stray_count += count
            if 2 * stray_count > len(shapes) and not insist:
                return None
    return found if insist or not stray_count or found.number_count > stray_count else None


def convert(column: RawColumn, found: WrittenNumbers, file_mark: str | None, reading: Reading) -> tuple[Array, str]:
    """The values, and their unit."""
    mark = _decimal_mark(column, found, file_mark, reading)
    recipes = {}
    for shape, number in found.numbers.items():
        start = found.examples[shape].find(number.digits)  # -1 if tidying changed the digits
        recipes[shape] = start, start + len(number.digits), number.sign, number.mark(mark)

    values = []
    for cell, shape in zip(column.cells, found.shapes, strict=True):
        if shape not in recipes:
            values.append(math.nan)
            continue
        start, end, sign, cell_mark = recipes[shape]
        if start >= 0:
            values.append(sign * to_float(cell[start:end], cell_mark))
        else:
            parsed = parse_number(cell)
            values.append(parsed.value(mark) if parsed else math.nan)
    array = np.array(values)
    array[np.isinf(array)] = math.nan

    for shape, number in found.numbers.items():
        if re.search("[,' ]", number.digits) or (number.mark(mark) == "," and "." in number.digits):
            example = quote(found.examples[shape])
            reading.notes.append(column.note(f"numbers like {example} were read as {number.value(mark):.15g}."))
            break
    if found.spelled_empty:
        reading.notes.append(column.note(f"{counted(found.spelled_empty, 'cell')} such as NA counted as empty."))
    if found.strays:
        reading.notes.append(column.note(f"{counted(found.stray_count, 'cell')} without a number counted as empty."))
    return array, next((number.unit for number in found.numbers.values() if number.unit), "")


def unit_conflict(found: WrittenNumbers) -> tuple[str, str] | None:
    """Two cells in different units. A bare number agrees with any unit but per cent, where 0.5 may mean 50%."""
    units: dict[str, str] = {}
    for shape, number in found.numbers.items():
        if number.unit or number.value("."):
            unit = number.unit.removesuffix("s") if len(number.unit) > 2 else number.unit
            units.setdefault(unit, found.examples[shape])
    if "%" not in units:
        units.pop("", None)
    examples = list(units.values())
    return (examples[0], examples[1]) if len(examples) > 1 else None


def _decimal_mark(column: RawColumn, found: WrittenNumbers, file_mark: str | None, reading: Reading) -> str:
    doubtful = [shape for shape, number in found.numbers.items() if number.is_ambiguous]
    if not doubtful:
        return "."
    number = found.numbers[doubtful[0]]
    options = {name: f"decimal {name}: {number.value(mark):.15g}" for name, mark in MARKS.items()}
    question = column.question(found.examples[doubtful[0]], "can be read as two numbers.", "decimal", options)
    if question.key not in reading.choices:
        if len(found.evidence) == 1:
            return found.evidence.pop()
        if not found.evidence and number.unit in ("$", "£") and found.examples[doubtful[0]][-1] != number.unit:
            return "."
        if not found.evidence and file_mark:
            return file_mark
    return MARKS[reading.ask(question)]


def _joined(column: RawColumn) -> str:
    return _JOINT + _JOINT.join(column.cells) + _JOINT
