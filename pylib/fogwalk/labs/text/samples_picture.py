"""The lines that the model writes, as cards to choose between."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.data.prose import words_of
from fogwalk.scene import Axis, Labels, Mark, Panel, Points, boxes

from .corpus import FALSEHOOD

if TYPE_CHECKING:
    from .lab import NextCharacter

PANEL_ID = "samples"
LONGEST_REMARK = 44


def line_at(y: float, count: int) -> int:
    return min(max(round(-y), 0), count - 1)


def panel(lab: "NextCharacter", written: Sequence[Sequence[int]]) -> Panel:
    lines = [lab.spell(line) for line in written]
    own = [_without_prompt(line, lab.lead) for line in lines]
    invented = [lab.corpus.invented(line) if lab.corpus.has_words else [] for line in own]
    remarks = [_remark(lab, line, words) for line, words in zip(lines, invented, strict=True)]
    levels = -np.arange(len(lines))
    lifted = levels + np.array([0.14 if remark else 0 for remark in remarks])
    # Without this mark, a right-to-left line shows its full stop at the wrong end.
    shown = [f"{line}\u200f" for line in lines] if lab.corpus.right_to_left else lines
    marks: list[Mark] = [
        boxes(0, levels - 0.44, 1, levels + 0.44, color="muted", alpha=0.08),
        Points(0.035, levels, "gradient", size=5.5, hollow=True, label="tap a line to reward it"),
        Labels(0.075, lifted, shown, "ink", 13, "left"),
        Labels(0.075, levels - 0.2, remarks, "error", 11, "left"),
    ]
    words = sum(len(words_of(line)) for line in own) if lab.corpus.has_words else 0
    tally = f"real words of 4+ letters: {words - sum(map(len, invented))} of {words}" if words else ""
    description = "The model wrote " + ", ".join(f"“{line}”" for line in lines) + f". {tally.capitalize()}"
    x, y = Axis(tally or " ", 0, 1, ticks=()), Axis("", 0.5 - len(lines), 0.5, ticks=())
    return Panel(PANEL_ID, "What the model writes", x, y, marks, description, aspect=1.05, touch="tap")


def _without_prompt(line: str, lead: str) -> str:
    """The prompt's whole words are the learner's, so the model gets no credit or blame for them."""
    finished = line[len(lead) : len(lead) + 1] in " ."
    return line[len(lead) if finished else lead.rfind(" ") + 1 :]


def _remark(lab: "NextCharacter", line: str, invented: Sequence[str]) -> str:
    if lab.false_copies and not lab.own_text and FALSEHOOD[:-1] in line:
        return "false: this was planted in the text"
    remark = f"not in the text: {', '.join(invented)}" if invented else ""
    return remark if len(remark) <= LONGEST_REMARK else f"{remark[: LONGEST_REMARK - 1]}…"
