"""The ways in: bytes to a grid of text, the grid to raw columns, and those to a Table."""

import os
from collections.abc import Mapping
from pathlib import Path

from fogwalk.data.tables.columns import read_columns
from fogwalk.data.tables.decoding import decode
from fogwalk.data.tables.delimited import split_text
from fogwalk.data.tables.errors import TableError
from fogwalk.data.tables.layout import cut_columns
from fogwalk.data.tables.limits import MAX_BYTES, check_size
from fogwalk.data.tables.reading import Grid, Reading, Steps, finish, part_of_progress
from fogwalk.data.tables.table import Table

Source = str | os.PathLike[str] | bytes | bytearray | memoryview
Choices = Mapping[str, str] | None

_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls) or a workbook with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format 3\0": "a database",
}


def read_table(source: Source, name: str = "", choices: Choices = None) -> Table:
    """Reads a CSV, TSV or xlsx file, given its path or its bytes. The content decides the format, not the name.

    Raises `Ambiguous` if the file has more than one reading, and `TableError` if it has none.
    """
    return finish(read_table_in_steps(source, name, choices))


def read_pasted(text: str, name: str = "", choices: Choices = None) -> Table:
    """Like `read_table`, for text that is already a string."""
    return finish(read_pasted_in_steps(text, name, choices))


def read_table_in_steps(source: Source, name: str = "", choices: Choices = None) -> Steps[Table]:
    """Yields the fraction done, and returns the Table. To cancel, stop asking for steps."""
    if isinstance(source, str | os.PathLike):
        name = name or Path(source).name
        source = _load(Path(source))
    check_size(len(source))
    content = bytes(source)
    for signature, kind in _NOT_READ.items():
        if content.startswith(signature):
            raise TableError(f"This is {kind}. Save the table as CSV or plain xlsx.")

    reading = Reading(choices or {})
    if content.startswith(b"PK\x03\x04"):
        from fogwalk.data.tables.workbook import split_workbook

        grid = yield from part_of_progress(split_workbook(content, reading), 0, 0.9)
        return (yield from part_of_progress(_read_grid(grid, name, reading), 0.9, 1))
    return (yield from _read_text(decode(content, reading), name, reading))


def read_pasted_in_steps(text: str, name: str = "", choices: Choices = None) -> Steps[Table]:
    check_size(len(text))
    return (yield from _read_text(text, name, Reading(choices or {})))


def _load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"The file {path} cannot be opened: {error.strerror}.") from error


def _read_text(text: str, name: str, reading: Reading) -> Steps[Table]:
    grid = yield from part_of_progress(split_text(text, reading), 0, 0.3)
    return (yield from part_of_progress(_read_grid(grid, name, reading), 0.3, 1))


def _read_grid(grid: Grid, name: str, reading: Reading) -> Steps[Table]:
    columns = yield from part_of_progress(cut_columns(grid, reading), 0, 0.25)
    grid.rows.clear()  # the columns now hold the cells
    return (yield from part_of_progress(read_columns(columns, grid.separator, name, reading), 0.25, 1))
