"""How the reader refuses a file, or asks about it."""


class TableError(ValueError):
    """The table cannot be used. The message is written for the person who brought it."""


class Ambiguous(TableError):
    """The file has more than one reading. Read it again with `choices[error.key]` set to a key of `error.options`."""

    def __init__(
        self, problem: str, key: str, options: dict[str, str], column: str = "", line: int = 0, value: str = ""
    ) -> None:
        place = ", ".join(part for part in (line and f"line {line}", column and f"column {quote(column)}") if part)
        self.question = f"In {place}: {problem}" if place else problem
        self.key = key
        self.options = options  # answer -> its label
        self.column, self.line, self.value = column, line, value
        answers = " or ".join(f"{answer!r} ({label})" for answer, label in options.items())
        super().__init__(f"{self.question} Set the choice {key!r} to {answers}.")


def quote(text: str) -> str:
    """A cell or a name as a message shows it."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
