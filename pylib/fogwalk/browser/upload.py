"""A table being read: a slice at a time, so that the page can show progress, cancel, or ask a question."""

from time import perf_counter
from typing import Any

from fogwalk.data.tables import Ambiguous, Table, TableError, read_pasted_in_steps, read_table_in_steps
from fogwalk.labs import SettingError

SLICE = 0.1


class Upload:
    def __init__(self, key: str, name: str, content: bytes | str) -> None:
        self.key, self.name, self.content = key, name, content
        self.choices: dict[str, str] = {}
        self._begin()

    def __reduce__(self) -> tuple[Any, ...]:
        """In a snapshot it is the file alone, which is then read from its start."""
        return Upload, (self.key, self.name, self.content)

    def _begin(self) -> None:
        self.question: Ambiguous | None = None
        self.share = 0.0
        if isinstance(self.content, str):
            self.steps = read_pasted_in_steps(self.content, self.name, self.choices)
        else:
            self.steps = read_table_in_steps(self.content, self.name, self.choices)

    def answer(self, choice: str) -> None:
        if self.question:
            self.choices[self.question.key] = choice
            self._begin()

    def work(self) -> Table | None:
        """Read on for a moment. Returns the table once it is whole."""
        until = perf_counter() + SLICE
        try:
            while not self.question and perf_counter() < until:
                self.share = next(self.steps)
        except StopIteration as finished:
            table: Table = finished.value
            return table
        except Ambiguous as question:
            self.question = question
        except TableError as error:
            raise SettingError(f"{self.name or 'The pasted table'} was not loaded. {error}") from error
        return None

    def describe(self) -> dict[str, Any]:
        if self.question:
            return {"text": self.question.question, "options": list(self.question.options.items())}
        return {"text": f"Reading {self.name or 'the pasted table'}", "share": self.share}
