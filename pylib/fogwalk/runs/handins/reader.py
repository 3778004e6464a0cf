"""A hand-in file, read with no trust in it. The page writes it: see docs/formats.md."""

import json
import re
from typing import Any, NamedTuple, TypeVar

from fogwalk.labs import SettingError
from fogwalk.labs.course import CHAPTER_OF
from fogwalk.labs.settings import quoted

FORMAT = "how-machines-learn hand-in"
VERSION = 1
MOST_BYTES = 10_000_000  # the whole course makes less than one megabyte
MOST_FILES = 1000
MOST_ENTRIES = 200  # challenges, exercises or edited files
LONGEST_NAME = 100
LONGEST_TITLE = 1000
FOR_THE_PAGE = {
    "format": FORMAT,
    "version": VERSION,
    "mostBytes": MOST_BYTES,
    "mostFiles": MOST_FILES,
    "longestName": LONGEST_NAME,
}
KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
# Controls, halves of characters, and marks that reverse the text after them.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

T = TypeVar("T")


class Answer(NamedTuple):
    prediction: int | None
    passed: bool
    run: dict[str, Any] | None


class Edit(NamedTuple):
    lab: str
    model: str
    source: str


class HandIn(NamedTuple):
    name: str
    activity: str
    title: str
    score: int
    answers: dict[str, Answer]  # for each challenge that counts
    exercises: dict[str, str]
    edits: list[Edit]

    @property
    def labs(self) -> list[str]:
        return list(dict.fromkeys(map(lab_of, self.answers)))


def lab_of(challenge: str) -> str:
    for lab in CHAPTER_OF:
        if challenge.startswith(f"{lab}-"):
            return lab
    raise unknown("challenge", challenge)


def unknown(kind: str, name: str) -> SettingError:
    return SettingError(f"It names the {kind} {quoted(printable(name))}, which this course does not have.")


def printable(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", text).split())


def read_hand_in(content: bytes) -> HandIn:
    saved = _parsed(content)
    activity = _field(saved, "activity", dict)
    name = _line(saved, "name", LONGEST_NAME)
    if not name:
        raise SettingError("It is damaged: it has no name in it.")
    return HandIn(
        name,
        _line(activity, "id", LONGEST_TITLE),
        _line(activity, "title", LONGEST_TITLE),
        _count(saved, "score"),
        {_field(each, "id", str): _answer(each) for each in _entries(saved, "challenges")},
        {_field(each, "id", str): _field(each, "source", str) for each in _entries(saved, "exercises")},
        [
            Edit(_line(each, "lab", LONGEST_NAME), _line(each, "model", LONGEST_NAME), _field(each, "source", str))
            for each in _entries(saved, "edits")
        ],
    )


def _parsed(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise SettingError(f"It is larger than {MOST_BYTES // 10**6} MB, the limit for a hand-in.")
    if not content.strip():
        raise SettingError("It is empty, or could not be read.")
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in content[:200]:
            raise SettingError(
                "It is not a hand-in. Those are the .json files that the Hand in button saves."
            ) from error
        raise SettingError(f"It is cut off or damaged: its JSON cannot be read ({str(error)[:100]}).") from error
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise SettingError("It is JSON, but not a hand-in. Those are saved by the Hand in button.")
    if _field(saved, "version", int) != VERSION:
        raise SettingError("It was saved by a newer version of How Machines Learn. Check it with that one.")
    return saved


def _answer(entry: dict[str, Any]) -> Answer:
    return Answer(
        None if entry.get("prediction") is None else _count(entry, "prediction"),
        entry.get("passed") is True,
        None if entry.get("run") is None else _field(entry, "run", dict),
    )


def _field(parent: Any, key: str, kind: type[T]) -> T:
    value = parent.get(key) if isinstance(parent, dict) else None
    if type(value) is not kind:
        raise SettingError(f"It is damaged: “{key}” should be {KINDS[kind]}.")
    return value


def _count(parent: Any, key: str) -> int:
    count = _field(parent, key, int)
    if not 0 <= count <= 10**6:
        raise SettingError(f"It is damaged: “{key}” is out of range.")
    return count


def _line(parent: Any, key: str, longest: int) -> str:
    text = _field(parent, key, str)
    if len(text) > longest:
        raise SettingError(f"It is damaged: “{key}” is longer than {longest:,} characters.")
    return printable(text)


def _entries(parent: Any, key: str) -> list[Any]:
    entries: list[Any] = _field(parent, key, list)
    if len(entries) > MOST_ENTRIES:
        raise SettingError(f"It is damaged: “{key}” has more than {MOST_ENTRIES} entries.")
    return entries
