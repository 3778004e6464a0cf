"""The largest table that is read."""

from fogwalk.data.tables.errors import TableError

MEGABYTE = 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 200
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE

# Titles, margins and totals do not count, so the first pass allows some more than the finished table may have.
MAX_RAW_ROWS = MAX_ROWS + 100
MAX_RAW_COLUMNS = MAX_COLUMNS + 20
MAX_LINES = 2**20 + 1  # with blank ones: a whole spreadsheet


def too_many_rows() -> TableError:
    return TableError(f"The table has more than {MAX_ROWS:,} rows, which is the limit. Keep a sample of them.")


def too_many_columns() -> TableError:
    return TableError(f"The table has more than {MAX_COLUMNS} columns, which is the limit. Keep those you need.")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"The table is larger than {MAX_BYTES // MEGABYTE} MB, which is the limit. Keep a sample.")
