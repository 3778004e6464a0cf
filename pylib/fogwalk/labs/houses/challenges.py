from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Press, Train
from fogwalk.scene import number

from .state import State

if TYPE_CHECKING:
    from .lab import Houses


def _broke(lab: "Houses", state: State, history: History) -> str | None:
    verdict = lab.verdict(state, history)
    if not verdict or verdict.status != "diverged":
        return None
    return (
        f"At {number(lab.lr)}, each step overshot by more than it had gained, and the loss climbed to "
        f"{lab.show_loss(lab.loss_at(state.w))}. The edge for these sales is {number(lab.safe_rate, 4)}. Just below "
        "it, w still jumps from side to side but lands a little nearer each time: overshooting is not yet diverging."
    )


def _landed(lab: "Houses", state: State, history: History) -> str | None:
    if history[-1].epoch != 1 or abs(state.w - lab.best) > 1:
        return None
    return (
        f"One step at {number(lab.lr)} took w from {number(lab.w)} to {number(state.w, 5)}. This valley is a perfect "
        f"parabola, so its slope tells exactly how far away the bottom is, and a rate of {number(lab.safe_rate / 2)} "
        "covers just that distance. Real valleys are not so tidy, which is why real training takes many small steps."
    )


def _chased(lab: "Houses", state: State, history: History) -> str | None:
    if len(lab.sales) < 4 or history[-1].epoch < 1 or abs(state.w - lab.best) > 1:
        return None
    steady = lab.linear.best_w(lab.x, lab.y, "mae")
    if lab.best - steady < 20:
        return None
    return (
        f"w moved to {number(state.w)}, and the line now misses the ordinary sales too. Squaring makes one large "
        f"error outweigh several small ones. Absolute error is lowest at w = {number(steady)}: switch the loss and "
        "train to see. Choosing the loss is choosing which mistakes matter."
    )


CHALLENGES = (
    Challenge(
        "houses-break",
        "Break it",
        "A larger learning rate takes larger steps. What happens if you keep raising it?",
        ("Training just gets faster", "w settles in the wrong place", "The loss starts to grow"),
        answer=2,
        task="Raise the learning rate and train, until something gives.",
        check=_broke,
        route=({"lr": 0.5}, Train(5)),
        free=("lr",),
    ),
    Challenge(
        "houses-one-step",
        "Hole in one",
        "w starts at 150, and the bottom is at 200. Can a single step get there?",
        ("Yes, with just the right rate", "No, each step only goes part of the way"),
        answer=0,
        task="Find a rate that lands within 1 of 200 in one epoch. Press Reset between tries.",
        check=_landed,
        route=({"lr": 0.207}, Train(1)),
        free=("lr",),
    ),
    Challenge(
        "houses-outlier",
        "One odd sale",
        "The line fits three sales perfectly. A fourth, small house sells for a fortune. What will training do?",
        ("Ignore it: three against one", "Tilt the line away from all three", "Pass through the odd sale"),
        answer=1,
        task="Tap the plot far above the line (or press Add an odd sale), then train until w settles.",
        check=_chased,
        route=(Press("add_outlier"), Train(20)),
        settings={"w": 200},
        free=("sales", "lr"),
    ),
)
