"""Links: `#lab=houses&lr=0.5&speed=max`, with defaults left out."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from fogwalk.labs import Choice, Lab, SettingError, Toggle
from fogwalk.labs.course import FIRST_LAB, chapter_of, lab_class
from fogwalk.labs.settings import Setting, Values

from . import playground
from .rules import NONE

LONGEST = 100_000
MOST_PROBLEMS = 5
SPEED = Choice(
    "Speed",
    {"slow": "Slow", "1": "1/sec", "4": "4/sec", "15": "15/sec", "60": "60/sec", "max": "Max"},
    "How many epochs Play trains each second. Slow shows the parts of an epoch, one by one.",
    default="4",
    key="speed",
)
EMBED = Toggle("Embed", False, "Shows the lab alone, for a frame in a course page.", key="embed")
PAGE_SETTINGS: dict[str, Setting[Any]] = {SPEED.key: SPEED, EMBED.key: EMBED}


class Link(NamedTuple):
    lab: str
    values: Values  # every setting that links hold, defaults included
    page: Values
    problems: list[str]


def linked_lab(fragment: str) -> str:
    """The lab that a link opens, found without importing it."""
    return split_link(fragment)[0]


def read_link(fragment: str, start: Values = NONE) -> Link:
    """Whatever is wrong is named, and the rest still applies. In an activity, its `start` stands for the defaults."""
    lab_id, pairs, problems = split_link(fragment)
    lab = lab_class(lab_id)
    values = {key: start.get(key, setting.default) for key, setting in lab.settings.items() if setting.linked}
    page = {key: setting.default for key, setting in PAGE_SETTINGS.items()}
    if playground.is_playground(pairs):
        translated, problems = playground.translate({key: raw for key, raw in pairs.items() if key not in page})
        values |= translated
        pairs = {SPEED.key: playground.SPEED} | {key: raw for key, raw in pairs.items() if key in page}
    pairs.pop("lab", None)
    for key, raw in pairs.items():
        try:
            if key in page:
                page[key] = PAGE_SETTINGS[key].parse(raw)
            elif key in lab.settings and key not in values:
                problems.append(f"{lab.settings[key].label} ({key}) cannot be set by a link.")
            else:
                values[key] = lab.parse(key, raw)
        except SettingError as error:
            problems.append(str(error))
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [f"There are {len(problems) - MOST_PROBLEMS} more such problems."]
    return Link(lab_id, values, page, problems)


def write_link(lab: Lab[Any], page: Values, start: Values = NONE) -> str:
    values = {**lab.values, **page}
    changed = {
        key: setting.spell(values[key])
        for key, setting in (lab.settings | PAGE_SETTINGS).items()
        if setting.linked and values[key] != start.get(key, setting.default)
    }
    return "#" + urlencode({"lab": lab.id, **changed}, safe=",;")


def split_link(fragment: str) -> tuple[str, dict[str, str], list[str]]:
    if len(fragment) > LONGEST:
        return FIRST_LAB, {}, [f"It is longer than {LONGEST:,} characters."]
    pairs = dict(parse_qsl(fragment.removeprefix("#"), keep_blank_values=True))
    lab_id = pairs.get("lab", playground.LAB if playground.is_playground(pairs) else FIRST_LAB)
    try:
        chapter_of(lab_id)
    except SettingError as error:
        return FIRST_LAB, pairs, [str(error)]
    return lab_id, pairs, []
