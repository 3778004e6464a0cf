"""What the stages of one reading share: the user's choices, the notes, the raw rows and progress."""

from collections.abc import Collection, Generator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from fogwalk.data.tables.errors import Ambiguous, TableError, quote
from fogwalk.data.tables.limits import MAX_RAW_COLUMNS, MAX_RAW_ROWS, too_many_columns, too_many_rows

Result = TypeVar("Result")
Steps = Generator[float, None, Result]  # yields the fraction done, and returns the result


@dataclass
class Reading:
    choices: Mapping[str, str]
    notes: list[str] = field(default_factory=list)

    def choice(self, key: str, allowed: Collection[str]) -> str | None:
        answer = self.choices.get(key)
        if answer is not None and answer not in allowed:
            raise TableError(f"The choice {quote(key)} must be one of: {', '.join(allowed)}.")
        return answer

    def ask(self, question: Ambiguous) -> str:
        """The user's answer, if there is one yet. Otherwise the reading stops with the question."""
        answer = self.choice(question.key, question.options)
        if answer is None:
            raise question
        return answer


@dataclass
class Grid:
    """The rows that hold something, as text, each with the line of the file that it starts on."""

    separator: str | None  # None for a workbook
    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    def add(self, row: list[str], line: int) -> None:
        if not "".join(row).strip():
            return
        if len(row) > MAX_RAW_COLUMNS:
            if "".join(row[MAX_RAW_COLUMNS:]).strip():
                raise too_many_columns()
            del row[MAX_RAW_COLUMNS:]
        if len(self.rows) == MAX_RAW_ROWS:
            raise too_many_rows()
        self.rows.append(row)
        self.lines.append(line)


@dataclass
class RawColumn:
    name: str
    cells: list[str]  # stripped of spaces
    lines: list[int]

    def question(self, cell: str, problem: str, topic: str, options: dict[str, str]) -> Ambiguous:
        line = self.lines[self.cells.index(cell)]
        return Ambiguous(f"{quote(cell)} {problem}", f"{topic}:{self.name}", options, self.name, line, cell)

    def note(self, sentence: str) -> str:
        return f"Column {quote(self.name)}: {sentence}"


def part_of_progress(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    try:
        while True:
            yield start + (end - start) * next(steps)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        steps.close()


def finish(steps: Steps[Result]) -> Result:
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        result: Result = finished.value
        return result
