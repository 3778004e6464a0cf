"""Finds the row that names the columns, among titles, export details and group names."""

from itertools import pairwise

from fogwalk.data.tables.cells import is_missing_number
from fogwalk.data.tables.dates import looks_like_date
from fogwalk.data.tables.errors import Ambiguous, TableError, quote
from fogwalk.data.tables.numbers import UNIT, parse_number
from fogwalk.data.tables.reading import Grid, Reading

SAMPLE_ROWS = 100
RIVAL_ROWS = 12  # how far below the first full row the header may still be

Row = dict[int, str]  # the filled cells, by position


class Top:
    """The first rows of a grid, and what the lower half of them shows about the columns."""

    def __init__(self, grid: Grid) -> None:
        self.rows = [filled_cells(row) for row in grid.rows[:SAMPLE_ROWS]]
        self.lines = grid.lines[:SAMPLE_ROWS]
        body = self.rows[len(self.rows) // 2 :]
        self.used = {position for row in body for position in row}
        self.numeric = {position for position in self.used if _mostly_values([row.get(position, "") for row in body])}

    def is_full(self, index: int) -> bool:
        row = self.rows[index]
        unnamed_first = len(self.used) == 2 and row.keys() == {max(self.used)}  # above a column of row numbers
        return 2 * len(row) > len(self.used) or unnamed_first

    def has_names(self, index: int) -> bool:
        """Whether words stand where the rows below have numbers."""
        cells = [cell for position, cell in self.rows[index].items() if position in self.numeric]
        return any(not _is_value(cell) and not is_missing_number(cell) for cell in cells)

    def has_values(self, index: int) -> bool:
        return any(_is_value(cell) for position, cell in self.rows[index].items() if position in self.numeric)

    def follows_gap(self, index: int) -> bool:
        return 0 < index < len(self.lines) and self.lines[index] > self.lines[index - 1] + 1

    def is_remark(self, index: int) -> bool:
        first_cell = next(iter(self.rows[index].values()))
        return first_cell.startswith("# ") or first_cell.endswith(":") or self.follows_gap(index + 1)

    def shown(self, index: int) -> str:
        return ", ".join(self.rows[index].values())


def find_header(grid: Grid, reading: Reading) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header."""
    top = Top(grid)
    first = next((index for index in range(len(top.rows)) if top.is_full(index)), 0)
    if chosen := reading.choices.get("header"):
        if chosen == "none":
            return first, False
        if chosen not in map(str, top.lines):
            raise TableError("The choice “header” must be “none” or the number of a line near the top.")
        return top.lines.index(int(chosen)), True

    best = _best_rows(top, first) if top.numeric else _best_rows_of_words(top, first)
    if len(best) > 1:
        options = {str(top.lines[index]): quote(top.shown(index)) for index in best}
        problem = "more than one row could hold the names of the columns."
        raise Ambiguous(problem, "header", options, line=top.lines[best[0]], value=top.shown(best[0]))
    if top.has_names(best[0]) or _numbers_are_names(top, best[0]):
        return best[0], True
    # Several cells right above the data are a header that is too short, which is asked about later.
    above = best[0] - 1
    return (above, True) if above >= 0 and len(top.rows[above]) > 1 and not top.is_remark(above) else (best[0], False)


def is_units_row(row: Row) -> bool:
    def is_unit(cell: str) -> bool:
        return bool(UNIT.fullmatch(cell)) or (cell[0] + cell[-1] in ("()", "[]") and not parse_number(cell))

    cells = [cell for cell in row.values() if cell.lower() not in ("-", "unit", "units")]
    return bool(cells) and 2 * sum(map(is_unit, cells)) >= len(cells) and not any(map(_is_value, cells))


def filled_cells(row: list[str]) -> Row:
    return {position: cell for position, cell in enumerate(map(str.strip, row)) if cell}


def _best_rows(top: Top, first: int) -> list[int]:
    rivals = [first]
    among_data = False
    for index in range(first + 1, min(first + RIVAL_ROWS, len(top.rows) - 1)):
        row = top.rows[index]
        if not top.is_full(index) or is_units_row(row) or row == top.rows[first]:
            continue
        if not top.has_names(index) or top.has_values(index):
            among_data = among_data or not top.is_remark(index)
        elif not among_data or top.follows_gap(index):
            rivals.append(index)
    ranks = {index: (len(set(top.rows[index].values())), not top.is_remark(index)) for index in rivals}
    return [index for index in rivals if ranks[index] == max(ranks.values())]


def _best_rows_of_words(top: Top, first: int) -> list[int]:
    """With no numbers to go by, only gaps in the first row suggest that it names groups of columns."""
    row = top.rows[first]
    has_gaps = len(row) <= max(row) - min(row)
    next_is_fuller = first + 2 < len(top.rows) and len(top.rows[first + 1]) > len(row)
    return [first, first + 1] if has_gaps and next_is_fuller else [first]


def _numbers_are_names(top: Top, index: int) -> bool:
    """A first row with numbers above numbers is data, unless they run like 2019, 2020, 2021 or 0, 1, 2."""
    cells = [cell for position, cell in top.rows[index].items() if position in top.numeric]
    if not top.has_values(index):
        return True
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return False
    numbers = list(map(int, cells))
    rising = all(low < high for low, high in pairwise(numbers))
    if rising and numbers[0] >= 1800 and numbers[-1] <= 2200:
        return True
    if rising:
        options = {str(top.lines[index]): "it names the columns", "none": "it is data"}
        problem = f"{quote(top.shown(index))} could be the names of the columns or the first row of data."
        raise Ambiguous(problem, "header", options, line=top.lines[index], value=top.shown(index))
    return False


def _is_value(cell: str) -> bool:
    return bool(parse_number(cell)) or looks_like_date(cell)


def _mostly_values(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_missing_number(cell)]
    return bool(filled) and 2 * sum(map(_is_value, filled)) >= len(filled)
