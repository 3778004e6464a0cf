"""Decides whether each column holds numbers, dates or text, and reads it as that."""

from fogwalk.data.tables import number_columns
from fogwalk.data.tables.dates import read_dates, serial_dates
from fogwalk.data.tables.errors import counted, quote
from fogwalk.data.tables.labels import read_labels
from fogwalk.data.tables.number_columns import PlainNumbers, WrittenNumbers
from fogwalk.data.tables.reading import RawColumn, Reading, Steps
from fogwalk.data.tables.table import Kind, Table, text_array
from fogwalk.models.arrays import Array

KINDS = ("number", "text")


def read_columns(columns: list[RawColumn], separator: str | None, name: str, reading: Reading) -> Steps[Table]:
    found = []
    for index, column in enumerate(columns):
        found.append(_find_numbers(column, reading))
        yield 0.5 * (index + 1) / len(columns)

    evidence = {mark for numbers in found if numbers for mark in numbers.evidence}
    values, kinds, units = {}, {}, {}
    for index, (column, numbers) in enumerate(zip(columns, found, strict=True)):
        mark = _file_mark(evidence, separator, numbers)
        values[column.name], kinds[column.name], unit = _read_column(column, numbers, mark, reading)
        if unit:
            units[column.name] = unit
            reading.notes.append(column.note(f"the unit {quote(unit)} was set aside."))
        yield 0.5 + 0.5 * (index + 1) / len(columns)
    return Table(values, kinds, name, units, tuple(reading.notes))


def _find_numbers(column: RawColumn, reading: Reading) -> PlainNumbers | WrittenNumbers | None:
    kind = reading.choice(f"kind:{column.name}", KINDS)
    if kind == "text":
        return None
    numbers = number_columns.plain_numbers(column) or number_columns.written_numbers(column, insist=bool(kind))
    if kind or not numbers:
        return numbers
    if not numbers.evidence and (code := number_columns.first_code(column)):
        reading.notes.append(column.note(f"codes like {quote(code)} were kept as text, with all their digits."))
        return None
    if isinstance(numbers, PlainNumbers):
        return numbers

    as_text = {"text": "read the column as categories"}
    if strays := numbers.stray_count:
        stray = numbers.examples[next(iter(numbers.strays))]
        if strays > max(1, number_columns.STRAY_SHARE * (numbers.number_count + strays)):
            reading.notes.append(column.note(f"read as text: {strays:,} cells, like {quote(stray)}, are not numbers."))
            return None
        problem = f"is not a number, unlike {counted(numbers.number_count, 'other cell')}."
        options = {"number": f"count {counted(strays, 'such cell')} as empty", **as_text}
        raise column.question(stray, problem, "kind", options)
    if conflict := number_columns.unit_conflict(numbers):
        options = {"number": "ignore the units and keep the numbers", **as_text}
        raise column.question(conflict[1], f"is not in the same unit as {quote(conflict[0])}.", "kind", options)
    return numbers


def _file_mark(evidence: set[str], separator: str | None, numbers: PlainNumbers | WrittenNumbers | None) -> str | None:
    """The decimal mark for a column that does not prove its own, or None if the user must say."""
    if separator not in (";", "\t") and isinstance(numbers, WrittenNumbers):
        # Outside the formats that go with decimal commas, a plain 1.234 means what it says.
        doubtful = [number.digits for number in numbers.numbers.values() if number.is_ambiguous]
        if all("." in digits for digits in doubtful):
            return None if "," in evidence else "."
    return next(iter(evidence)) if len(evidence) == 1 else None


def _read_column(
    column: RawColumn, numbers: PlainNumbers | WrittenNumbers | None, file_mark: str | None, reading: Reading
) -> tuple[Array, Kind, str]:
    kind_is_chosen = f"kind:{column.name}" in reading.choices
    if numbers is None:
        if not kind_is_chosen and (dates := read_dates(column, reading)):
            return text_array(dates), "date", ""
        return text_array(read_labels(column, reading)), "text", ""
    if isinstance(numbers, PlainNumbers):
        values, unit = numbers.values, ""
    else:
        values, unit = number_columns.convert(column, numbers, file_mark, reading)
    if not kind_is_chosen and (dates := serial_dates(column, values, reading)):
        return text_array(dates), "date", ""
    return values, "number", unit
