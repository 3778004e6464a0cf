from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Train
from fogwalk.labs.shared.yes_or_no import State
from fogwalk.scene import number, percent

if TYPE_CHECKING:
    from .lab import Imbalance


def _counted(lab: "Imbalance", state: State, history: History) -> str | None:
    if state.epochs < 10 or lab.threshold != 50:
        return None
    tally = lab.tally(state)
    return (
        f"It is {percent(tally.accuracy, 1)} accurate, and it caught {tally.caught} of {len(tally.frauds)} frauds. "
        f"Always saying “legitimate” scores {percent(tally.baseline, 1)}. Fraud is so rare that even a suspicious "
        "payment is probably innocent, so the model's chance of fraud seldom gets above 50%."
    )


def _netted(lab: "Imbalance", state: State, history: History) -> str | None:
    if state.epochs < 10 or not 0.8 <= (tally := lab.tally(state)).recall <= 0.9:
        return None
    return (
        f"At {number(lab.threshold)}% you catch {tally.caught} frauds, and only {percent(tally.caught / tally.alarms)} "
        f"of your {tally.alarms:,} alarms are real. The model suspects just "
        f"{percent(tally.false_alarms / len(tally.legitimate))} of legitimate payments, but there are so many of "
        "them that they swamp the frauds. Screening for a rare disease has the same problem."
    )


def _weighed(lab: "Imbalance", state: State, history: History) -> str | None:
    if state.epochs < 10 or not lab.weighted or lab.threshold != 50:
        return None
    tally = lab.tally(state)
    return (
        f"Accuracy is only {percent(tally.accuracy)}, well below the {percent(tally.baseline)} for doing nothing, yet "
        f"this model catches {tally.caught} of {len(tally.frauds)} frauds. The weights taught it nothing new about "
        "fraud. They slid every payment to the right, which does much the same as dragging the threshold left."
    )


CHALLENGES = (
    Challenge(
        "imbalance-count",
        "Count the catch",
        "After ten epochs, this model gets 99 payments in 100 right. Of 100 frauds, how many does it catch?",
        ("About 99", "About half", "Fewer than a third"),
        answer=2,
        task="Leave the threshold at 50%, and train for ten epochs.",
        check=_counted,
        route=(Train(10),),
    ),
    Challenge(
        "imbalance-net",
        "Cast a wider net",
        "You set the alarm to catch four frauds in five. When it rings, how often is the payment really a fraud?",
        ("Less than one time in five", "About half the time", "About four times in five"),
        answer=0,
        task="Train for ten epochs, then drag the threshold until recall is between 80% and 90%.",
        check=_netted,
        route=(Train(10), {"threshold": 1.5}),
    ),
    Challenge(
        "imbalance-weights",
        "Make fraud count",
        "Class weights make each fraud count 99 times as much in the loss. What happens to accuracy?",
        ("It rises towards 100%", "It falls a long way", "It stays at 99%"),
        answer=1,
        task="Switch on Class weights, leave the threshold at 50%, and train for ten epochs.",
        check=_weighed,
        route=({"weighted": True}, Train(10)),
        free=("weighted",),
    ),
)
