"""Ways for the answers to reach a model before its exam, each scored again in real use."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fogwalk.data.patients import CHART
from fogwalk.labs import Change, Choice, Count, History, Toggle, Touch
from fogwalk.labs.settings import Values
from fogwalk.labs.shared.yes_or_no import Plan, State, YesOrNo
from fogwalk.scene import Block, Readout, Scene, percent

from . import leaks, scores, studies, working
from .challenges import CHALLENGES

LEAKS = {
    "copies": "1. Duplicate rows",
    "future": "2. A column from the future",
    "choosing": "3. Choosing before the split",
    "scaling": "4. Scaling before the split",
}
PICTURES = {"copies": leaks.copies, "future": leaks.future, "choosing": leaks.choosing, "scaling": leaks.scaling}


class Leakage(YesOrNo):
    from fogwalk.models import screening

    id = "leakage"
    name = "Leakage"
    title = "Can you trust the score?"
    prompt = "Which patients will be back in hospital? Train until the score looks good, then put it to real use."
    epoch_is = "An epoch is one pass over the training rows, which are generated. The loss is their cross-entropy."
    challenges = CHALLENGES

    leak = Choice("Leak", LEAKS, "The mistake made in preparing the data.", place="main")
    real = Toggle(
        "Put it to real use", False, "Score the model on 1,000 new patients, as they go home.",
        effect="view", place="main",
    )  # fmt: skip
    fixed = Toggle("Fix the leak", False, "Prepare the data properly, and start training again.", place="main")
    copies = Count(
        "Rows for each patient", 3, 1, 5, "How often each record was entered.", when=lambda lab: lab.leak == "copies"
    )
    genes = Count(
        "Genes measured", 1000, 20, 2000, "Columns to choose from.", log=True, when=lambda lab: lab.leak == "choosing"
    )
    kept = Count("Genes kept", 20, 1, 60, "Columns that the model reads.", when=lambda lab: lab.leak == "choosing")
    row = Count("Row", 0, 0, 5 * studies.COPIED_PATIENTS, "The row that is traced.", effect="view", place="hidden")

    @property
    def copied(self) -> studies.Copies:
        return studies.copies(self.data_seed, self.copies, self.fixed)

    @property
    def charts(self) -> studies.Charts:
        leak = "" if self.fixed else self.leak
        return studies.charts(self.data_seed, with_bills=leak == "future", scale_on_all=leak == "scaling")

    @property
    def screened(self) -> studies.Screened:
        return studies.screened(self.screening, self.data_seed, self.genes, self.kept, self.fixed)

    @cached_property
    def study(self) -> studies.Copies | studies.Charts | studies.Screened:
        return self.copied if self.leak == "copies" else self.screened if self.leak == "choosing" else self.charts

    @cached_property
    def plan(self) -> Plan:
        return self.study.plan

    def reported(self, state: State) -> float:
        return self.accuracy(state, self.plan.held)

    def in_real_use(self, state: State) -> float:
        return self.accuracy(state, self.study.real)

    def draw(self, state: State, history: History) -> Scene:
        reported, real = self.reported(state), self.in_real_use(state) if self.real else None
        readouts = [
            Readout("reported", percent(reported), "held"),
            Readout("real use", "?" if real is None else percent(real), "test"),
        ]
        return Scene([PICTURES[self.leak](self, state), scores.panel(reported, real)], readouts)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def suggest(self, key: str, value: object) -> Values:
        return {"real": False, "fixed": False} if key == "leak" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.panel == "scores":
            return Change({"real": True})
        if self.leak == "copies":
            return Change({"row": leaks.row_nearest(self.copied, touch.x, touch.y)})
        if self.leak == "choosing":
            beyond = int(np.sum(self.screened.strength >= leaks.link_at(self, touch.x, touch.y)))
            return Change({"kept": min(max(beyond, Leakage.kept.low), Leakage.kept.high)})
        if (column := leaks.column_at(touch.y)) < len(CHART):
            return Change(
                say=f"“{CHART[column].name.capitalize()}” is known before the patient goes home, so it is fair."
            )
        return Change(
            {"fixed": not self.fixed}, say=f"“Second bill sent” is {'back' if self.fixed else 'out'}. Train again."
        )
