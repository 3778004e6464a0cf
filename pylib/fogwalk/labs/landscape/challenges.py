from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Train
from fogwalk.scene import number

from .state import PLAIN, RIVAL, State

if TYPE_CHECKING:
    from .lab import Landscape


def _raced(lab: "Landscape", state: State, history: History) -> str | None:
    if not state.settled[PLAIN] or state.settled[RIVAL]:
        return None
    return (
        f"Plain descent came to rest after {state.settled[PLAIN]} steps, and momentum is still swinging through the "
        f"bottom. It keeps {lab.beta:.0%} of its speed at each step, so it arrives early and cannot stop. A round "
        "bowl has no zigzag to cancel and no long floor to speed along, so all that speed is a burden."
    )


def _balanced(lab: "Landscape", state: State, history: History) -> str | None:
    if not all(state.settled):
        return None
    return (
        f"Both stopped on the pass, at a loss of {number(lab.loss_of(state.now[RIVAL]))}, with lower ground on either "
        "side. Along the ridge the sideways slope is exactly 0, and momentum only adds up the slopes that it has met. "
        "Drop the balls a hair to one side and both get away, momentum first. That is one reason to start at random."
    )


def _counted(lab: "Landscape", state: State, history: History) -> str | None:
    valleys = lab.ground.valley_of(state.now[PLAIN])
    if (valleys < 0).any():
        return None
    counts = [int((valleys == index).sum()) for index in range(len(lab.ground.depths))]
    return (
        f"Only {counts[0]} of the hundred found the deepest valley, while a shallower one caught {max(counts)}. A ball "
        "feels the slope underfoot, never the depth ahead, so a valley collects balls by being wide. Where training "
        "ends depends on where it starts."
    )


# Each hides the path ahead, which would show the answer.
CHALLENGES = (
    Challenge(
        "landscape-heavy-ball",
        "The heavy ball",
        "A round bowl, and plenty of momentum: β = 0.95. Which ball comes to rest at the bottom first?",
        ("Momentum, by a long way", "They tie", "Plain descent"),
        answer=2,
        task="Press Play, and watch until one of them has stopped.",
        check=_raced,
        route=(Train(60),),
        settings={"surface": "bowl", "x": -2.4, "y": 1.8, "lr": 0.15, "beta": 0.95, "ahead": False},
    ),
    Challenge(
        "landscape-ridge",
        "On the ridge",
        "Both balls start exactly on the ridge between two valleys. Which of them will get down into one?",
        ("Both", "Only momentum", "Neither"),
        answer=2,
        task="Press Play, and see where they stop.",
        check=_balanced,
        route=(Train(80),),
        settings={"surface": "saddle", "x": -2.6, "y": 0, "lr": 0.2, "beta": 0.7, "ahead": False},
    ),
    Challenge(
        "landscape-hundred",
        "The deepest valley",
        "Valley A is by far the deepest. How many of a hundred balls will plain descent bring there?",
        ("Nearly all", "About half", "Fewer than a quarter"),
        answer=2,
        task="Press Play, until every ball of plain descent is in a valley.",
        check=_counted,
        route=(Train(150),),
        settings={"surface": "valleys", "hundred": True, "ahead": False},
        free=("start_seed",),
    ),
)
