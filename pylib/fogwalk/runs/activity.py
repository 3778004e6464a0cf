"""A teacher's activity: some labs, where they start, what is locked, and which challenges count."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from fogwalk.labs import SettingError
from fogwalk.labs.course import CHAPTER_OF, chapter_of, lab_class
from fogwalk.labs.settings import quoted

from .link import split_link
from .rules import Rules
from .run import Run

FORMAT = "how-machines-learn activity"
VERSION = 1
LONGEST = 200_000
LONGEST_TITLE = 120
LONGEST_INSTRUCTIONS = 5_000
ID = re.compile(r"[a-z0-9-]{1,40}")
# Control codes and halves of characters, which XML cannot hold.
NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
KINDS = {str: "text", bool: "true or false", list: "a list", dict: "an object"}


class Activity(NamedTuple):
    id: str  # stays the same when the activity is changed, because learners' progress is kept under it
    title: str
    instructions: str
    code: bool  # whether the Code button shows
    labs: Mapping[str, Rules]  # in the course's order
    challenges: tuple[str, ...]

    def start(self, lab_id: str) -> Run:
        if lab_id not in self.labs:
            raise SettingError(f"The {lab_id} lab is not part of this activity.")
        run = Run(lab_class(lab_id), self.labs[lab_id].settings)
        run.rules = self.labs[lab_id]
        return run

    def confine(self, link: str) -> str:
        """A link that names no lab opens the activity's first. So does one to another lab, less its settings."""
        first, named = f"#lab={next(iter(self.labs))}", split_link(link)[1].get("lab")
        if named is None:
            return f"{first}&{link.removeprefix('#')}"
        return link if named in self.labs else first

    def to_json(self) -> dict[str, Any]:
        labs = {
            lab: {
                "settings": {key: lab_class(lab).settings[key].to_json(value) for key, value in rules.settings.items()},
                "locked": sorted(rules.locked),
                "hidden": sorted(rules.hidden),
            }
            for lab, rules in self.labs.items()
        }
        return {"format": FORMAT, "version": VERSION, **self._asdict(), "labs": labs}


def read_activity(text: str, load_chapter: Callable[[str], None] = lambda chapter: None) -> Activity:
    """All of it or none: an activity with a lock missing would be a different task."""
    fields = _parse(text)
    identifier = _field(fields, "id", str)
    if not ID.fullmatch(identifier):
        raise SettingError(f"Its id must be 1 to 40 small letters, digits or hyphens, not {quoted(identifier)}.")
    described = _field(fields, "labs", dict)
    for lab in described:
        load_chapter(chapter_of(lab).id)
    labs = {lab: read_rules(lab, _field(described, lab, dict)) for lab in CHAPTER_OF if lab in described}
    if not labs:
        raise SettingError("It needs at least one lab.")
    title = " ".join(_text(fields, "title", LONGEST_TITLE).split())
    if not title:
        raise SettingError("It needs a title.")
    offered = [challenge.id for lab in labs for challenge in lab_class(lab).challenges]
    counted = _among(_field(fields, "challenges", list, []), offered, "a challenge of its labs")
    activity = Activity(
        identifier,
        title,
        _text(fields, "instructions", LONGEST_INSTRUCTIONS).strip(),
        _field(fields, "code", bool, True),
        labs,
        tuple(challenge for challenge in offered if challenge in counted),
    )
    # Settings that are each allowed may still not go together.
    for lab, rules in labs.items():
        if rules.settings:
            activity.start(lab)
    return activity


def read_rules(lab_id: str, fields: dict[str, Any]) -> Rules:
    lab = lab_class(lab_id)
    _among(fields, Rules._fields, "settings, locked or hidden")
    settings = {}
    for key, raw in _field(fields, "settings", dict, {}).items():
        if key in lab.settings and not lab.settings[key].linked:
            raise SettingError(f"{lab.settings[key].label} ({key}) is the learner's own, and cannot be preset.")
        if (value := lab.parse(key, raw)) != lab.settings[key].default:
            settings[key] = value
    keys, what = [*lab.settings, *lab.actions], f"a control of the {lab_id} lab"
    locked, hidden = (_among(_field(fields, name, list, []), keys, what) for name in ("locked", "hidden"))
    return Rules(settings, locked - hidden, hidden)


def _parse(text: str) -> dict[str, Any]:
    if len(text) > LONGEST:
        raise SettingError(f"It is longer than {LONGEST:,} characters.")
    try:
        fields = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise SettingError("It is cut off or damaged. If it came as a link, copy the whole link again.") from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise SettingError("It is not an activity made by How Machines Learn.")
    if fields.get("version") != VERSION:
        raise SettingError("It was made by a newer version of How Machines Learn. Open it with that one.")
    _among(fields, ("format", "version", *Activity._fields), "part of an activity")
    return fields


def _field(fields: dict[str, Any], name: str, kind: type, default: Any = None) -> Any:
    value = fields.get(name, default)
    if not isinstance(value, kind):
        raise SettingError(f"Its {quoted(name)} must be {KINDS[kind]}.")
    return value


def _text(fields: dict[str, Any], name: str, longest: int) -> str:
    text: str = _field(fields, name, str, "").replace("\r\n", "\n")
    if len(text) > longest:
        raise SettingError(f"Its {name} must be at most {longest:,} characters, not {len(text):,}.")
    if found := NOT_TEXT.search(text):
        raise SettingError(f"Its {name} cannot hold the invisible character U+{ord(found[0]):04X}.")
    return text


def _among(names: Collection[Any], known: Collection[str], what: str) -> frozenset[str]:
    for each in names:
        if not isinstance(each, str) or each not in known:
            raise SettingError(f"{quoted(each)} is not {what}.")
    return frozenset(names)
