from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Train
from fogwalk.scene import number, plural

from .state import State

if TYPE_CHECKING:
    from .lab import Perceptron

WIDE_GAP, NARROW_GAP = 2.0, 0.2


def _has_settled(lab: "Perceptron", state: State) -> bool:
    return lab.is_steady(state) and not lab.mistakes(state.weights).any()


def _settle_with(lab: "Perceptron", **values: float) -> tuple["Perceptron", State]:
    """The same run with other settings, trained until it settles, to compare."""
    other = type(lab)({**lab.values, **values}, {name: getattr(lab, name) for name in lab.models})
    state = other.start()
    for _ in range(200):
        if _has_settled(other, state):
            break
        state = other.advance(state)
    return other, state


def _hurried(lab: "Perceptron", state: State, history: History) -> str | None:
    if lab.lr < 5 or not _has_settled(lab, state):
        return None
    _, usual = _settle_with(lab, lr=1)
    return (
        f"It took {plural(state.updates, 'update')} at rate {number(lab.lr)}, and takes {usual.updates} at rate 1. "
        f"The weights start at 0, so they are nothing but a sum of updates: the bias ends at "
        f"{number(state.weights[-1])} instead of {number(usual.weights[-1])}, and the others grow in step. "
        "Scaling every weight changes no score’s sign, so the mistakes and the line are the same."
    )


def _squeezed(lab: "Perceptron", state: State, history: History) -> str | None:
    if lab.gap > NARROW_GAP or not _has_settled(lab, state):
        return None
    wide, easy = _settle_with(lab, gap=WIDE_GAP)
    return (
        f"A gap of {number(WIDE_GAP)} takes {plural(easy.updates, 'update')}, against a bound of {wide.bound:,}. "
        f"Your gap of {number(lab.gap)} took {state.updates:,}, against {lab.bound:,}. Fewer lines fit a narrow gap, "
        "so the search is longer, but while any line fits it must end. The bound is a worst case, not a forecast."
    )


def _bent(lab: "Perceptron", state: State, history: History) -> str | None:
    if not lab.product or not _has_settled(lab, state):
        return None
    w1, w2, w3, _ = map(number, state.weights)
    return (
        f"It settled after {plural(state.updates, 'update')}, with weights of {w1} on x₁, {w2} on x₂ and {w3} on "
        "x₁ × x₂. The product is positive in both blue corners and negative in both red ones. Among three inputs the "
        "boundary is still flat; drawn on the first two, it curves. The rule did not get cleverer: the features did."
    )


CHALLENGES = (
    Challenge(
        "perceptron-rate",
        "In a hurry",
        "You make the learning rate ten times as large before training starts. How many updates will it need?",
        ("Far fewer", "Exactly as many", "More, because it overshoots"),
        answer=1,
        task="Under More controls, set the learning rate to 10. Then train from epoch 0 until it settles.",
        check=_hurried,
        route=({"lr": 10}, Train(40)),
        free=("lr",),
    ),
    Challenge(
        "perceptron-gap",
        "A tight squeeze",
        "The gap shrinks to a tenth of its width, far thinner than one update is long. What will the line do?",
        ("Find the gap just as quickly", "Find it, after many more updates", "Jump over it for ever"),
        answer=1,
        task=f"Narrow the gap to {number(NARROW_GAP)} or less, press Play, and give it time.",
        check=_squeezed,
        route=({"gap": NARROW_GAP}, Train(200)),
        settings={"gap": WIDE_GAP},
        free=("gap",),
    ),
    Challenge(
        "perceptron-xor",
        "Four corners",
        "Opposite corners match. The perceptron gets a third input, x₁ × x₂, but learns by the same rule. What then?",
        (
            "It fails: the product holds no new facts",
            "It settles on a straight line",
            "It settles on a curved boundary",
        ),
        answer=2,
        task="Train a few epochs as it is. Then add the feature x₁ × x₂ and train again.",
        check=_bent,
        route=(Train(3), {"product": True}, Train(60)),
        settings={"data": "xor"},
        free=("product",),
    ),
)
