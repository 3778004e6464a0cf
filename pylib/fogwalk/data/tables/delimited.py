"""Cuts text into rows and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from fogwalk.data.tables.errors import Ambiguous, TableError
from fogwalk.data.tables.limits import MAX_LINES, too_many_rows
from fogwalk.data.tables.numbers import parse_number
from fogwalk.data.tables.reading import Grid, Reading, Steps

ONE_COLUMN = "\x1f"  # a separator that text does not hold
# Commas come last because they also turn up inside numbers, so they lose a tie.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "none": ONE_COLUMN}
QUOTES = {"plain": "read quotation marks as ordinary characters"}
SAMPLE_LINES = 100
CHARACTERS_PER_STEP = 100_000

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(?:<\?xml|<!doctype|<html|<table|\[\s*[{\[]|\{\s*"|\{\\rtf)', re.IGNORECASE)


def split_text(text: str, reading: Reading) -> Steps[Grid]:
    text = text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
    if _OTHER_FORMAT.match(text[:200]):
        raise TableError("This looks like JSON, HTML, XML or RTF rather than a table. Save it as CSV or xlsx.")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise too_many_rows()
    lines = io.StringIO(text, newline=None).readlines()
    _blank_code_fence(lines, reading)
    separator = _separator(lines, reading)
    if separator == " ":
        lines = [line.strip() + "\n" for line in lines]

    grid = Grid(separator)
    rows = _reader(lines, separator, plain_quotes=bool(reading.choice("quotes", QUOTES)))
    lines_per_step = 1 + CHARACTERS_PER_STEP * len(lines) // (len(text) + 1)
    done = next_step = 0
    try:
        for row in rows:
            # A stray quotation mark swallows the lines after it, so a row that spans lines must be well formed.
            if rows.line_num > done + 1 or (row and row[-1].endswith("\n")):
                list(_reader(lines[done : rows.line_num], separator, strict=True))
            grid.add(row, done + 1)
            done = rows.line_num
            if done >= next_step:
                next_step += lines_per_step
                yield done / len(lines)
    except csv.Error as error:
        if len(lines[rows.line_num - 1]) > csv.field_size_limit():
            raise TableError(f"Line {rows.line_num} has a cell that is too long to read.") from error
        problem = "a quotation mark opens a cell and is not closed at the end of one."
        raise Ambiguous(problem, "quotes", QUOTES, line=done + 1, value=lines[done].strip()[:200]) from error
    return grid


def _reader(lines: Iterable[str], separator: str, plain_quotes: bool = False, strict: bool = False) -> Any:
    quoting: Any = csv.QUOTE_NONE if plain_quotes else csv.QUOTE_MINIMAL
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting, strict=strict)


def _blank_code_fence(lines: list[str], reading: Reading) -> None:
    fences = [index for index, line in enumerate(lines) if line.startswith("```")]
    if len(fences) == 2 and fences[0] < 5:
        lines[fences[0]] = lines[fences[1]] = "\n"
        reading.notes.append("The code fence around the table was skipped.")


def _separator(lines: list[str], reading: Reading) -> str:
    hint = _EXCEL_HINT.fullmatch(lines[0]) if lines else None
    if hint:
        lines[0] = "\n"
    if chosen := reading.choice("separator", SEPARATORS):
        return SEPARATORS[chosen]
    if hint and hint[1] in SEPARATORS.values():
        return hint[1]

    sample = [line[:20_000] for line in lines[: 10 * SAMPLE_LINES] if line.strip()][:SAMPLE_LINES]
    if len(sample) > 1 and "," not in sample[0] and all(parse_number(line.strip()) for line in sample[1:]):
        # A name above 1,5 and 2,5 is one column. With spaces, as in 100 200, the header decides below.
        return " " if _aligned_by_spaces(sample) else ONE_COLUMN
    agreement = {separator: _agreement(sample, separator) for separator in "\t;|,"}
    best = max(agreement, key=agreement.__getitem__)
    if agreement[best] < 0.5 and _aligned_by_spaces(sample):
        return " "
    return best if agreement[best] >= 0.2 else ONE_COLUMN


def _agreement(sample: list[str], separator: str) -> float:
    """The share of rows that this separator cuts into the same number of cells, two or more."""
    try:
        widths = [len(row) for row in _reader(sample, separator)]
    except csv.Error:
        widths = [line.count(separator) + 1 for line in sample]
    counts = Counter(width for width in widths if width > 1)
    return max(counts.values()) / len(widths) if counts else 0.0


def _aligned_by_spaces(sample: list[str]) -> bool:
    rows = [line.split() for line in sample]
    same_width = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    return same_width and any(map(parse_number, rows[-1]))
