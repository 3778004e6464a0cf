"""Cuts the table out of a grid: drops what stands above, below and between its rows, and names the columns."""

import re
from collections import Counter

from fogwalk.data.tables import limits
from fogwalk.data.tables.cells import tidy
from fogwalk.data.tables.errors import Ambiguous, TableError, counted, quote
from fogwalk.data.tables.header import Top, filled_cells, find_header, is_units_row
from fogwalk.data.tables.numbers import parse_number
from fogwalk.data.tables.reading import Grid, RawColumn, Reading, Steps

_TOTAL = re.compile(r"(?:grand |sub)?totals?|sum|average|mean|summe|gesamt|totale|totaal|somme", re.IGNORECASE)
_RULE = re.compile(r":?[-=]{3,}:?")
FOOTER_ROWS = 10


def cut_columns(grid: Grid, reading: Reading) -> Steps[list[RawColumn]]:
    if not grid.rows:
        raise TableError("The table is empty.")
    start, has_header = find_header(grid, reading)
    top = Top(grid)
    header = grid.rows[start] if has_header else []
    if start:
        first = quote(top.shown(0))
        reading.notes.append(f"{counted(start, 'row')} above the table skipped, starting with {first}.")
    if not has_header:
        reading.notes.append("No header was found, so the columns are numbered.")
    _drop(grid, set(range(start + has_header)))
    if has_header:
        _drop_rows_under_header(grid, header, top, reading)
    if not reading.choice("footer", ["keep"]):
        _drop_footer(grid, top, reading)
    if has_header and grid.separator:
        header = _fit_rows_to_header(grid, header, reading)
    if not grid.rows:
        raise TableError("The table has a header but no rows of data.")
    if len(grid.rows) > limits.MAX_ROWS:
        raise limits.too_many_rows()

    width = max(len(header), max(map(len, grid.rows)))
    header = header + [""] * (width - len(header))
    for row in grid.rows:
        if len(row) < width:
            row += [""] * (width - len(row))
    columns = []
    for position in range(width):
        cells = [row[position].strip() for row in grid.rows]
        if tidy(header[position]) or any(cells):
            columns.append(RawColumn(tidy(header[position]), cells, grid.lines))
        yield (position + 1) / width
    if len(columns) > limits.MAX_COLUMNS:
        raise limits.too_many_columns()
    _name_uniquely(columns, reading)
    return columns


def _drop(grid: Grid, indices: set[int]) -> None:
    if indices:
        grid.rows = [row for index, row in enumerate(grid.rows) if index not in indices]
        grid.lines = [line for index, line in enumerate(grid.lines) if index not in indices]


def _skip(grid: Grid, indices: list[int], what: str, reading: Reading) -> None:
    if indices:
        more = f", and {len(indices) - 1:,} more" if len(indices) > 1 else ""
        shown = quote(", ".join(filled_cells(grid.rows[indices[0]]).values()))
        reading.notes.append(f"Skipped as {what}: line {grid.lines[indices[0]]}, {shown}{more}.")
        _drop(grid, set(indices))


def _drop_rows_under_header(grid: Grid, header: list[str], top: Top, reading: Reading) -> None:
    first = filled_cells(grid.rows[0]) if grid.rows else {}
    if first and all(map(_RULE.fullmatch, first.values())):
        _skip(grid, [0], "a rule", reading)
    elif is_units_row({position: cell for position, cell in first.items() if position in top.numeric}):
        _skip(grid, [0], "units", reading)
    if top.numeric:
        _skip(grid, [index for index, row in enumerate(grid.rows) if row == header], "a repeated header", reading)
    if len(header) > 1:
        comments = [index for index, row in enumerate(grid.rows) if len(row) == 1 and row[0].startswith("#")]
        _skip(grid, comments, "a comment", reading)


def _drop_footer(grid: Grid, top: Top, reading: Reading) -> None:
    """Totals and footnotes. A word that also stands higher up in its column is a label, not a footer."""
    end = len(grid.rows)
    while end > 1 and len(grid.rows) - end < FOOTER_ROWS and len(top.used) > 1:
        row = filled_cells(grid.rows[end - 1])
        position, label = next(iter(row.items()))
        words = [cell for cell in row.values() if not parse_number(cell) and cell != "-"]
        is_total = bool(top.numeric) and words == [label] and bool(_TOTAL.fullmatch(label.rstrip(": ")))
        set_apart = grid.lines[end - 1] > grid.lines[end - 2] + 1 or position in top.numeric
        is_sentence = label.startswith(("*", "#")) or ": " in label or (set_apart and " " in label)
        is_footnote = len(row) == 1 and position == min(top.used) and words == [label] and is_sentence
        if not (is_total or is_footnote) or any(
            other[position : position + 1] == [label] for other in grid.rows[: end - 1]
        ):
            break
        end -= 1
    _skip(grid, list(range(end, len(grid.rows))), "a total or a footnote", reading)


def _fit_rows_to_header(grid: Grid, header: list[str], reading: Reading) -> list[str]:
    """In text, a cell too many usually means an unquoted separator, which has shifted the cells after it."""
    width = max(filled_cells(header)) + 1
    short = [line for row, line in zip(grid.rows, grid.lines, strict=True) if len(row) < width]
    if short:
        rows = counted(len(short), "row")
        reading.notes.append(f"{rows} with too few cells filled up with empty ones, starting at line {short[0]}.")
    long = [index for index, row in enumerate(grid.rows) if len(row) > width and "".join(row[width:]).strip()]
    if all(len(grid.rows[index]) <= len(header) for index in long):
        return header

    row = grid.rows[long[0]]
    options = {"keep": "keep the extra cells, as unnamed columns at the end"}
    if len(long) < len(grid.rows):
        options = {"skip": f"skip {counted(len(long), 'such row')}", **options}
    else:
        options = {"row-names": "the first column has no name", **options}
    shown = str(grid.separator).join(row)
    problem = f"{quote(shown)} has {len(row)} cells, but the header has {width}."
    answer = reading.ask(Ambiguous(problem, "long-rows", options, line=grid.lines[long[0]], value=shown))
    if answer == "skip":
        _skip(grid, long, "too long", reading)
    return ["", *header] if answer == "row-names" else header


def _name_uniquely(columns: list[RawColumn], reading: Reading) -> None:
    taken = {column.name for column in columns}
    uses: Counter[str] = Counter()
    for position, column in enumerate(columns, 1):
        given = column.name
        uses[given] += 1
        if given and uses[given] == 1:
            continue
        column.name = f"{given} ({uses[given]})" if given else f"column {position}"
        while column.name in taken:
            column.name += "'"
        taken.add(column.name)
        if given:
            reading.notes.append(f"Another column named {quote(given)} was renamed {quote(column.name)}.")
