from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Train
from fogwalk.labs.shared.yes_or_no import State
from fogwalk.scene import number, percent

if TYPE_CHECKING:
    from .lab import BadData


def _sorted(lab: "BadData", state: State, history: History) -> str | None:
    if state.epochs < 10 or not lab.apart:
        return None
    scored = lab.by_group(state)
    return (
        f"Everyone: {percent(scored.everyone)}. Group A: {percent(scored.a)}. Group B: {percent(scored.b)}. The "
        f"illness shows differently in group B, and the model met only {int(lab.groups.train.in_b.sum())} such "
        "patients. A small group moves the total very little, so its trouble goes unseen. Now balance the groups."
    )


def _misled(lab: "BadData", state: State, history: History) -> str | None:
    if state.epochs < 10 or (scored := lab.by_labels(state)).chance > 0.2:
        return None
    return (
        f"It is {scored.sureness} sure that a spot of {number(scored.middle)} mm is harmless. Its held-out "
        f"score is {percent(scored.by_labels)}, because those labels have the same mistake; against the truth it "
        f"scores {percent(scored.by_truth)}. Now scatter the same number of mistakes, and see how little harm they do."
    )


def _aged(lab: "BadData", state: State, history: History) -> str | None:
    if state.epochs < 10 or lab.now < 36:
        return None
    scored = lab.by_month(state)
    return (
        f"Accuracy fell from {percent(scored.accuracy[2])} to {percent(scored.accuracy[-1])}, while confidence went "
        f"from {percent(scored.confidence[2])} to {percent(scored.confidence[-1])}. Every message is now far below the "
        "old line, and distance from the line is all that this model means by “sure”. Only new labels reveal the harm."
    )


CHALLENGES = (
    Challenge(
        "bad-data-group",
        "Behind the average",
        "After ten epochs the model is right for over 90% of patients. One in ten is from group B. How does B fare?",
        ("Under 75% right", "About 85% right", "Over 90% too"),
        answer=0,
        task="Train for ten epochs, then score each group apart.",
        check=_sorted,
        route=(Train(10), {"apart": True}),
    ),
    Challenge(
        "bad-data-labels",
        "A careless labeller",
        "Spots of 7 to 9 mm were wrongly labelled harmless. Those on both sides are labelled risky. "
        "What will the model say at 8 mm?",
        ("Risky, like the sizes on both sides", "Harmless, and it will be sure", "It will be unsure: about 50:50"),
        answer=1,
        task="Train for at least ten epochs, until the answer at 8 mm settles.",
        check=_misled,
        route=(Train(20),),
        settings={"flaw": "labels"},
    ),
    Challenge(
        "bad-data-drift",
        "Three years on",
        "The world changes, and a frozen spam filter makes more and more mistakes. What happens to its confidence?",
        ("It falls along with the accuracy", "It ends lower, but not by as much", "It ends higher than ever"),
        answer=2,
        task="Train for ten epochs, then drag time forward to month 36.",
        check=_aged,
        route=(Train(10), {"month": 36}),
        settings={"flaw": "drift"},
    ),
)
