from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Train
from fogwalk.labs.shared.yes_or_no import State
from fogwalk.scene import percent

from .working import by_copy

if TYPE_CHECKING:
    from .lab import Leakage


def _tried(lab: "Leakage", state: State) -> bool:
    return state.epochs >= 10 and lab.real


def _recognised(lab: "Leakage", state: State, history: History) -> str | None:
    if not _tried(lab, state):
        return None
    return (
        f"Reported: {percent(lab.reported(state))}. In real use: {percent(lab.in_real_use(state))}. These measurements "
        f"say nothing about who comes back. But {len(by_copy(lab)[0].inputs)} of the {len(lab.plan.held.inputs)} "
        "held-out rows had a copy in training, so the network only had to recognise the patient. Fix the leak and "
        "train again to see an honest score."
    )


def _removed(lab: "Leakage", state: State, history: History) -> str | None:
    if not (_tried(lab, state) and lab.fixed):
        return None
    leaky = type(lab)({**lab.values, "fixed": False}, {name: getattr(lab, name) for name in lab.models})
    before = leaky.start()
    for _ in range(10):
        before = leaky.advance(before)
    return (
        f"The reported score fell from {percent(leaky.reported(before))} to {percent(lab.reported(state))}, but the "
        f"score in real use rose from {percent(leaky.in_real_use(before))} to {percent(lab.in_real_use(state))}. "
        "Nobody has had a second bill on the day they go home, so a model that leans on it says that almost nobody "
        "will be back. Without it, the model has to learn from the real clues."
    )


def _chosen(lab: "Leakage", state: State, history: History) -> str | None:
    if not _tried(lab, state):
        return None
    return (
        f"Pure noise scored {percent(lab.reported(state))} on rows that training never saw, and "
        f"{percent(lab.in_real_use(state))} in real use. Among {lab.genes:,} genes, some match the outcomes by luck. "
        "They were chosen for being lucky in the held-out rows too, so the choice itself carried the answers in."
    )


CHALLENGES = (
    Challenge(
        "leakage-copies",
        "Seen it before",
        "Each record was entered three times. The model scores over 90% on held-out rows. And on new patients?",
        ("No better than a coin toss", "About 70%", "About 85%"),
        answer=0,
        task="Train for ten epochs, then put it to real use.",
        check=_recognised,
        route=(Train(10), {"real": True}),
    ),
    Challenge(
        "leakage-future",
        "Lose the best column",
        "One column predicts the past outcomes almost perfectly. Leave it out. What happens in real use?",
        ("The model does worse", "The model does better", "Nothing changes"),
        answer=1,
        task="Fix the leak, train for ten epochs, and put it to real use.",
        check=_removed,
        route=({"fixed": True}, Train(10), {"real": True}),
        settings={"leak": "future"},
        free=("fixed",),
    ),
    Challenge(
        "leakage-choosing",
        "Something from nothing",
        "All 1,000 genes are random numbers. We keep the 20 that best match the outcomes, then split and train. "
        "What will the held-out rows score?",
        ("About 50%: noise is noise", "About 60%", "Over 70%"),
        answer=2,
        task="Train for ten epochs, then put it to real use.",
        check=_chosen,
        route=(Train(10), {"real": True}),
        settings={"leak": "choosing"},
    ),
)
