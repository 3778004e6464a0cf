from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Touch, Train
from fogwalk.scene import number

from . import matching
from .state import State

if TYPE_CHECKING:
    from .lab import Batches


def _raced(lab: "Batches", state: State, history: History) -> str | None:
    if state.epoch < 15:
        return None
    mini, full, single = (sum(moment.metrics[it.metric] for moment in history[-5:]) / 5 for it in lab.walkers)
    if mini >= min(full, single):
        return None
    return (
        f"Over the last five epochs the mini-batch loss averaged {lab.show_loss(mini)}, against {lab.show_loss(full)} "
        f"for the full batch and {lab.show_loss(single)} for single sales. The full batch aims perfectly but has taken "
        f"only {state.steps[1]} steps to the mini-batch's {state.steps[0]}. Single sales got near first, but every odd "
        "house knocks that walker away again."
    )


def _crawled(lab: "Batches", state: State, history: History) -> str | None:
    quick, slow = state.arrived
    if not quick or not slow:
        return None
    ravine = lab.walkers[1].valley
    return (
        f"Standardised, it took {quick} steps. As recorded, it took {slow:,}. Areas typically stray "
        f"{ravine.spread[0]:.0f} square feet from their average, and ages only {ravine.spread[1]:.0f} years. That is "
        f"the main reason why the ravine is {number(ravine.narrowness, 2)} times as long as it is wide. A rate gentle "
        "enough for its walls hardly moves along its floor. Both end at the same prices: only the units differed."
    )


def _matched(lab: "Batches", state: State, history: History) -> str | None:
    if matching.count_right(lab) < len(matching.RATES):
        return None
    tiny, good, high, wild = (f"{matching.LETTERS[lab.guesses.index(rate)]} (rate {rate})" for rate in matching.RATES)
    return (
        f"{tiny} is nearly flat: too small. {good} falls and settles. {high} drops at once and then jumps about, "
        f"because each step follows its own batch too far: lower the rate. {wild} overshoots until it explodes."
    )


CHALLENGES = (
    Challenge(
        "batches-race",
        "Back a walker",
        "All three read the same sales at the same learning rate. Whose loss is lowest after 15 epochs?",
        ("Full batch: its gradient is exact", "Mini-batch: 32 sales a step", "Single sale: it takes the most steps"),
        answer=1,
        task="Train for 15 epochs and watch the three paths.",
        check=_raced,
        route=(Train(15),),
    ),
    Challenge(
        "batches-ravine",
        "Only the units differ",
        "Same sales, same model, and a good rate for each. How many more steps do the unscaled features need?",
        ("About as many", "About twice as many", "About ten times as many", "Over a hundred times as many"),
        answer=3,
        task="Train until both walkers have arrived. You may change the ravine's rate, and the speed of Play.",
        check=_crawled,
        route=(Train(3000),),
        settings={"experiment": "scaling", "lr": 0.6},
        free=("raw_lr",),
    ),
    Challenge(
        "batches-curves",
        "Read the curves",
        "One of these runs drops at once and then keeps jumping about. What would calm it?",
        ("A larger learning rate", "A smaller learning rate", "Nothing but more epochs"),
        answer=1,
        task="Drag each letter to the rate that made its curve. To test a hunch, train a run of your own.",
        check=_matched,
        route=tuple(Touch("board", "drag", item, shelf, "letter", item) for item, shelf in enumerate((3, 1, 2, 4))),
        settings={"experiment": "curves", "lr": 0.1},
        free=("lr", "order_seed"),
    ),
)
