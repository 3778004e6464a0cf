"""Reads one sheet of an xlsx workbook into rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from fogwalk.data.tables import limits
from fogwalk.data.tables.errors import Ambiguous, TableError, quote
from fogwalk.data.tables.reading import Grid, Reading, Steps

ROWS_PER_STEP = 200
TOP_ROWS = 200


def split_workbook(content: bytes, reading: Reading) -> Steps[Grid]:
    with _plain_errors():
        _check_archive(content)
    from openpyxl import load_workbook

    yield 0.0
    with _plain_errors():
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        sheet, stated_rows = _choose_sheet(book, reading)
        rows = sheet.iter_rows(values_only=True)

    grid = Grid(separator=None)
    line = cells_seen = 0
    while True:
        with _plain_errors():
            batch = list(islice(rows, ROWS_PER_STEP))
        if not batch:
            return grid
        for row in batch:
            line += 1
            cells_seen += len(row)
            grid.add(list(map(_as_text, row)), line)
        if line > limits.MAX_LINES or cells_seen > limits.MAX_RAW_ROWS * limits.MAX_RAW_COLUMNS:
            raise TableError("The sheet has too many empty, formatted cells. Copy the table into a new workbook.")
        yield min(1.0, line / stated_rows)


@contextmanager
def _plain_errors() -> Iterator[None]:
    """A damaged workbook can fail anywhere in zip, XML or openpyxl, with an error of nearly any type."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            yield
    except (TableError, ImportError):
        raise
    except Exception as error:
        raise TableError("The workbook is damaged and cannot be read. Save it again as xlsx or CSV.") from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        # zipfile never unpacks more than a member's stated size, so the stated sizes can be trusted.
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            megabytes = limits.MAX_UNPACKED_BYTES // limits.MEGABYTE
            raise TableError(f"The workbook unpacks to more than {megabytes} MB, which is the limit. Keep a sample.")
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/") and name.endswith(".xml")]
        if not sheets:
            raise TableError("This is a zip archive but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.")
        # Counting the rows that end in a value refuses a long sheet without the slow work of parsing it.
        filled_rows = (
            xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>") for xml in map(archive.read, sheets)
        )
        if all(count > limits.MAX_RAW_ROWS for count in filled_rows):
            raise limits.too_many_rows()


def _choose_sheet(book: Any, reading: Reading) -> tuple[Any, int]:
    """Asks only if several sheets look like tables. One with a few lines of prose does not."""
    filled, tables = {}, []
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        stated_rows = sheet.max_row or limits.MAX_ROWS
        sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short
        widths = [len(row) - row.count(None) for row in sheet.iter_rows(max_row=TOP_ROWS, values_only=True)]
        if any(widths):
            filled[sheet.title] = sheet, stated_rows
        if sum(width > 1 for width in widths) > 1:
            tables.append(sheet.title)
    if not filled:
        raise TableError(f"The workbook has nothing in the first {TOP_ROWS} rows of any sheet.")
    title = (tables or list(filled))[0]
    if len(filled) > 1:
        if len(tables) != 1 or "sheet" in reading.choices:
            options = {title: f"the sheet {quote(title)}" for title in filled}
            title = reading.ask(Ambiguous(f"The workbook has {len(filled)} sheets with data.", "sheet", options))
        reading.notes.append(f"Of {len(filled)} sheets, only {quote(title)} was read.")
    return filled[title]


def _as_text(value: object) -> str:
    if value is None:
        return ""
    text = str(value)
    # A stored 1.234 is certain, so it gets a fourth decimal that no later stage can take for thousands.
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text
