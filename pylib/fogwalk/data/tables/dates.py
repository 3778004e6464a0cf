"""Reads a column of dates, with or without times, into ISO 8601."""

import re
from datetime import datetime, timedelta

import numpy as np

from fogwalk.data.tables.cells import is_missing_number, tidy
from fogwalk.data.tables.reading import RawColumn, Reading
from fogwalk.models.arrays import Array

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: month for month, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 4, 9)}
_TIME = (
    r"(?:(?:T|,? )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?P<half>[AP]M)?"
    r" ?(?:Z|UTC|(?P<zone>[-+]\d\d):?(?P<zone_minutes>\d\d)?)?)?"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_YEAR_FIRST, _EITHER, _DOTTED, _DAY_AND_NAME, _NAME_AND_DAY = _FORMS = [
    re.compile(form + _TIME, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        rf"(?P<day>\d\d?)[-/](?P<month>\d\d?)[-/]{_YEAR}",
        rf"(?=\d\d\.\d\d\.|.{{4,6}}\d{{4}})(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}",  # not the version 1.2.10
        rf"(?P<day>\d\d?)[- ](?P<month>[a-z]{{3,9}})\.?,?[- ]{_YEAR}",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
    )
]


def parse_date(cell: str, month_first: bool = False) -> str | None:
    """To the second, and in UTC if the cell gives a zone. Midnight is left out."""
    found = next(filter(None, (form.fullmatch(cell) for form in _FORMS)), None)
    if not found:
        return None
    year, day = int(found["year"]), int(found["day"])
    month = int(found["month"]) if found["month"].isdigit() else _MONTHS.get(found["month"].lower(), 0)
    if len(found["year"]) == 2:
        year += 2000 if year < 69 else 1900  # as POSIX has it
    if month_first and found.re is _EITHER:
        day, month = month, day
    hour = int(found["hour"] or 0)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].upper() == "PM" else 0)
    try:
        moment = datetime(year, month, day, hour, int(found["minute"] or 0), int(found["second"] or 0))
        if zone := found["zone"]:
            moment -= timedelta(hours=int(zone), minutes=int(zone[0] + (found["zone_minutes"] or "0")))
    except (ValueError, OverflowError):
        return None
    return moment.isoformat().removesuffix("T00:00:00")


def looks_like_date(cell: str) -> bool:
    return bool(parse_date(cell) or parse_date(cell, month_first=True))


def read_dates(column: RawColumn, reading: Reading) -> list[str] | None:
    """None unless every filled cell is a date."""
    day_first, month_first = _read_all(column, month_first=False), None
    if day_first is None or any(map(_EITHER.fullmatch, day_first)):
        month_first = _read_all(column, month_first=True)
    dates = day_first or month_first
    if day_first and month_first and day_first != month_first:
        cell = next(cell for cell in day_first if day_first[cell] != month_first[cell])
        options = {"day-first": day_first[cell], "month-first": month_first[cell]}
        answer = reading.ask(column.question(cell, "can be read as two dates.", "dates", options))
        dates = day_first if answer == "day-first" else month_first
    if not dates:
        if looks_like_date(next(filter(None, column.cells), "")):
            reading.notes.append(column.note("not every cell is a date in one order, so it was read as text."))
        return None
    cell, date = next(iter(dates.items()))
    if cell[:10] != date[:10]:
        reading.notes.append(column.note(f"dates like {cell} were read as {date}."))
    return [dates.get(cell, "") for cell in column.cells]


def _read_all(column: RawColumn, month_first: bool) -> dict[str, str] | None:
    dates = {}
    for cell in dict.fromkeys(column.cells):
        if date := parse_date(cell if cell.isascii() else tidy(cell), month_first):
            dates[cell] = date
        elif not is_missing_number(cell):
            return None
    return dates


def serial_dates(column: RawColumn, values: Array, reading: Reading) -> list[str] | None:
    """A spreadsheet that loses a date's format shows its count of days: 45293 for 2024-01-02."""
    filled = values[~np.isnan(values)]
    named_date = re.search(r"(?<![a-z])date(?![a-z])", column.name, re.IGNORECASE)
    if not (named_date and len(filled) and filled.min() >= 20_000 and filled.max() <= 60_000):
        return None
    reading.notes.append(column.note(f"numbers like {filled[0]:g} were read as a spreadsheet's dates."))
    start = datetime(1899, 12, 30)
    return [
        (start + timedelta(seconds=round(days * 86_400))).isoformat().removesuffix("T00:00:00") if days == days else ""
        for days in values.tolist()
    ]


def days_since_1970(dates: Array) -> Array:
    """ISO dates as numbers that a model can use, NaN where empty."""
    moments = np.array(dates.tolist(), dtype="datetime64[s]")
    return np.where(np.isnat(moments), np.nan, moments.astype(np.int64) / 86_400)
