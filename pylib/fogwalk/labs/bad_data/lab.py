"""A model learns its data faithfully: who was left out, what was mislabelled, and when it was collected."""

from collections.abc import Sequence
from functools import cached_property

from fogwalk.data.flawed import LARGEST_SPOT, MONTHS
from fogwalk.labs import Change, Choice, Count, History, Number, Toggle, Touch, action
from fogwalk.labs.shared.yes_or_no import Plan, State, YesOrNo, learning_rate
from fogwalk.scene import Block, Scene

from . import cases, drift, group, labels
from .challenges import CHALLENGES

VIEWS = {"group": group, "labels": labels, "drift": drift}


class BadData(YesOrNo):
    id = "bad-data"
    name = "Flaws"
    title = "A model is only as good as its data"
    prompt = (
        "Train until the score looks good, then find out what it is hiding. The controls have two more flaws to try."
    )
    epoch_is = "An epoch is one pass over the training examples, which are generated. The loss is their cross-entropy."
    challenges = CHALLENGES

    lr = learning_rate(0.015)
    flaw = Choice(
        "Flaw", {"group": "Rare group", "labels": "Bad labels", "drift": "Drift"}, "What is wrong with the data.",
        place="main",
    )  # fmt: skip
    share = Number(
        "Group B (%)", 1, 0, 50, "Group B's share of the training patients.",
        step=0.5, place="main", when=lambda lab: lab.flaw == "group",
    )  # fmt: skip
    apart = Toggle(
        "Score each group apart", False, "Sort the held-out patients by group.",
        effect="view", place="main", when=lambda lab: lab.flaw == "group",
    )  # fmt: skip
    wrong = Choice(
        "Mistakes", {"range": "In one range", "scattered": "Scattered"},
        "The same number of wrong labels, all between two sizes or anywhere at random.",
        place="main", when=lambda lab: lab.flaw == "labels",
    )  # fmt: skip
    low = Number(
        "Wrong from (mm)", 7, 0, LARGEST_SPOT, "One end of the range.", 0.1, when=lambda lab: lab.flaw == "labels"
    )
    high = Number("Wrong up to (mm)", 9, 0, LARGEST_SPOT, "Its other end.", 0.1, when=lambda lab: lab.flaw == "labels")
    month = Count(
        "Month now", cases.WINDOW, cases.WINDOW, MONTHS, "Let time pass. The model gets no new examples.",
        effect="view", place="main", when=lambda lab: lab.flaw == "drift",
    )  # fmt: skip
    speed_of_change = Number(
        "Drift", 0.3, 0, 0.4, "How far everyone's spelling mistakes fall each month.",
        step=0.01, key="drift", place="main", when=lambda lab: lab.flaw == "drift",
    )  # fmt: skip
    since = Count(
        "Training starts in month", 0, 0, MONTHS - cases.WINDOW, "The model learns from three months of mail.",
        when=lambda lab: lab.flaw == "drift",
    )  # fmt: skip

    @property
    def groups(self) -> cases.Groups:
        return cases.groups(self.data_seed, self.share / 100)

    @property
    def wrong_range(self) -> tuple[float, float]:
        return min(self.low, self.high), max(self.low, self.high)

    @property
    def mislabelled(self) -> cases.Mislabelled:
        return cases.mislabelled(self.data_seed, *self.wrong_range, self.wrong == "scattered")

    @property
    def drifting(self) -> cases.Drifting:
        return cases.drifting(self.data_seed, self.speed_of_change, self.since)

    @property
    def now(self) -> int:
        """Months gone by. The training mail cannot come from the future."""
        return max(self.month, self.since + cases.WINDOW)

    @cached_property
    def plan(self) -> Plan:
        return (
            self.groups if self.flaw == "group" else self.mislabelled if self.flaw == "labels" else self.drifting
        ).plan

    def by_group(self, state: State) -> group.Scores:
        return group.scores(self, state)

    def by_labels(self, state: State) -> labels.Scores:
        return labels.scores(self, state)

    def by_month(self, state: State) -> drift.Scores:
        return drift.scores(self, state)

    def draw(self, state: State, history: History) -> Scene:
        scene: Scene = VIEWS[self.flaw].scene(self, state)
        return scene

    def details(self, state: State, history: History) -> Sequence[Block]:
        return tuple(VIEWS[self.flaw].details(self, state))

    def touch(self, state: State, touch: Touch) -> Change:
        match touch.handle or touch.panel:
            case "share":
                return Change({"share": BadData.share.clamp(touch.y, 0)})
            case "crowd":
                return Change({"apart": not self.apart})
            case "end":
                return Change({("low", "high")[touch.item]: BadData.low.clamp(touch.x, 1)})
        return Change({"month": min(max(round(touch.x), BadData.month.low), MONTHS)})

    @action(
        "Balance the groups",
        "Train on as many patients from B as from A.",
        "main",
        when=lambda lab: lab.flaw == "group",
    )
    def balance(self, state: State) -> Change:
        return Change({"share": 50}, say="Half of the training patients are now from group B. Train again.")

    @action(
        "Use the latest mail", "Start again on the last three months.", "main", when=lambda lab: lab.flaw == "drift"
    )
    def refresh(self, state: State) -> Change:
        since = self.now - cases.WINDOW
        return Change({"since": since}, restart=True, say="A new model, with the last three months' mail. Train it.")
