"""Writes CSV in which a spreadsheet will not run a cell as a formula."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def write_csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Floats keep every digit. NaN and None become empty cells."""
    output = io.StringIO()
    csv.writer(output).writerows(map(_safe_cell, row) for row in chain([header], rows))
    return output.getvalue()


def _safe_cell(value: object) -> str:
    text = "" if value is None or value != value else str(value)
    could_be_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if could_be_formula and not _NUMBER.fullmatch(text) else text
