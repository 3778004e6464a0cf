"""docs/labs.md, from the labs' own declarations. `python -m fogwalk.publish.reference` rewrites it."""

from typing import Any

from fogwalk.labs.course import CHAPTERS, lab_class
from fogwalk.labs.settings import Choice, Count, Number, Rows, Setting, Toggle

from .places import SITE

COMMAND = "PYTHONPATH=pylib .venv/bin/python -m fogwalk.publish.reference"
PAGE = SITE.with_name("docs") / "labs.md"
INTRODUCTION = f"""# Labs: settings and challenges

A key names a setting in a link, such as `#lab=houses&lr=0.5`. Keys marked † cannot be set by a link,
which keeps the learner's own material out of it. Rows of numbers are written `1,200;1.5,300`.
Challenge ids are permanent.

This page is generated from the labs by `{COMMAND}`.
"""


def reference() -> str:
    lines = [INTRODUCTION]
    for chapter in CHAPTERS:
        lines.append(f"## {chapter.title} (`{chapter.id}`)\n")
        for lab in map(lab_class, chapter.labs):
            challenges = ", ".join(f"`{challenge.id}` ({challenge.title})" for challenge in lab.challenges)
            lines += [
                f"### {lab.name} (`{lab.id}`)\n",
                "| Key | Label | Takes | Default |\n|---|---|---|---|",
                *map(_row, lab.settings.values()),
                f"\nChallenges: {challenges or 'none'}.\n",
            ]
    return "\n".join(lines)


def _row(setting: Setting[Any]) -> str:
    default = setting.spell(setting.default)
    key = f"`{setting.key}`{'' if setting.linked else ' †'}"
    cells = (key, setting.label, _takes(setting), f"`{default}`" if default else "unset")
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _takes(setting: Setting[Any]) -> str:
    """Shorter than `allowed`, and spelled as a link must spell it."""
    match setting:
        case Number():
            return f"{setting.spell(setting.low)} to {setting.spell(setting.high)}"
        case Count():
            return f"whole, {setting.low} to {setting.high}"
        case Choice():
            return ", ".join(f"`{option}`" for option in setting.options)
        case Toggle():
            return "`0`, `1`"
        case Rows():
            ranges = ", ".join(f"{low:g} to {high:g}" for low, high in setting.ranges)
            return f"up to {setting.most} rows of ({ranges})"
    return setting.allowed


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
