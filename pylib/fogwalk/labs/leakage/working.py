"""Where each reported score comes from, with the numbers filled in."""

from typing import TYPE_CHECKING

import numpy as np

from fogwalk.labs.shared.yes_or_no import State
from fogwalk.models.examples import Examples, pick_rows
from fogwalk.scene import Block, Note, Steps, percent, plural

if TYPE_CHECKING:
    from .lab import Leakage

FIXES = {
    "copies": "Deal out patients instead of rows, so that all of a patient's rows land on the same side.",
    "future": "Use only columns that are already filled in at the moment when the prediction is needed.",
    "choosing": "Split first. Then choose the genes from the training rows alone.",
    "scaling": "Split first. Then take each column's average and spread from the training rows alone.",
}


def details(lab: "Leakage", state: State) -> list[Block]:
    lines = [("Training", _share(lab, state, lab.plan.train)), ("Reported", _share(lab, state, lab.plan.held))]
    if not lab.real:
        return [Steps("The scores", [*lines, ("Real use", "not tried yet")]), Note("The fix", FIXES[lab.leak])]
    lines.append(("Real use", _share(lab, state, lab.study.real)))
    blocks: list[Block] = [Steps("The scores", lines)]
    if lab.leak == "copies":
        seen, unseen = by_copy(lab)
        strangers = plural(len(unseen.inputs) // lab.copies, "patient")
        parts = [("With a copy", _share(lab, state, seen)), (f"With none ({strangers})", _share(lab, state, unseen))]
        blocks.append(Steps("Held-out rows with and without a copy in training", parts))
    return [*blocks, Note("The fix", FIXES[lab.leak])]


def by_copy(lab: "Leakage") -> tuple[Examples, Examples]:
    """The held-out rows that have a copy in training, and those that have none."""
    study = lab.copied
    seen = (study.held_patient[:, None] == study.train_patient).any(axis=1)
    return pick_rows(lab.plan.held, np.flatnonzero(seen)), pick_rows(lab.plan.held, np.flatnonzero(~seen))


def _share(lab: "Leakage", state: State, rows: Examples) -> str:
    if not (count := len(rows.inputs)):
        return "no such rows"
    score = lab.accuracy(state, rows)
    return f"{round(score * count):,} right ÷ {count:,} = {percent(score, 1)}"
