from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Press, Train
from fogwalk.models.network import count_parameters

from .contests import place_of
from .deal import HELD_OUT
from .state import State

if TYPE_CHECKING:
    from .lab import Splits


def _overtrained(lab: "Splits", state: State, history: History) -> str | None:
    if state.epoch < 60 or state.kept_epoch > 20:
        return None
    return (
        f"Validation was lowest at epoch {state.kept_epoch}, with {lab.show_loss(state.kept_error)}. Since then the "
        f"training error has sunk to {lab.show_loss(state.training[0])} while validation has risen to "
        f"{lab.show_loss(state.held[0])}: those epochs went on the quirks of {lab.sales} houses. Switch on early "
        "stopping to keep the better model."
    )


def _fell(lab: "Splits", state: State, history: History) -> str | None:
    winner = lab.shown(state)
    if state.epoch < 10 or state.fresh is None or state.fresh[winner] <= state.held[winner]:
        return None
    return (
        f"The winner went from {lab.show_loss(state.held[winner])} to {lab.show_loss(state.fresh[winner])}, and from "
        f"first place to number {place_of(state.fresh, winner)} of {lab.rivals}. The average model went from "
        f"{lab.show_loss(state.held.mean())} to {lab.show_loss(state.fresh.mean())}. Much of its lead was "
        f"luck on those {HELD_OUT['peeked']} sales, and luck does not carry over. Choosing is a kind of training."
    )


def _outgrown(lab: "Splits", state: State, history: History) -> str | None:
    best = int(state.held.argmin())
    if state.epoch < 100 or best > 2:
        return None
    small, large = (count_parameters(lab.networks[index]) for index in (best, -1))
    return (
        f"The network with {small} parameters won, at {lab.show_loss(state.held[best])}. The one with {large} fits its "
        f"training sales to {lab.show_loss(state.training[-1])} but misses the others by "
        f"{lab.show_loss(state.held[-1])}. Now try 800 training sales: size has to suit the data."
    )


CHALLENGES = (
    Challenge(
        "splits-stop",
        "Sixty epochs",
        "You train for 60 epochs and save the model after each. Which will price unseen houses best?",
        ("One of the first twenty", "One from the middle", "One of the last twenty"),
        answer=0,
        task="Press Play and train for 60 epochs, with an eye on the validation line.",
        check=_overtrained,
        route=(Train(60),),
        free=("early",),
    ),
    Challenge(
        "splits-pick",
        "Crown a winner",
        "Forty models take the same small test, and you keep the best. How will it score on fresh sales?",
        ("About the same: it never trained on the test", "Better", "Worse"),
        answer=2,
        task="Train for at least ten epochs, then press Try them on fresh sales.",
        check=_fell,
        route=(Train(10), Press("try_fresh")),
        settings={"experiment": "pick"},
    ),
    Challenge(
        "splits-size",
        "Pick a size",
        "Seven networks, from 11 to 769 parameters, learn the same 64 sales. Which does best on validation?",
        ("One of the three smallest", "One of the two in the middle", "One of the two largest"),
        answer=0,
        task="Train all seven for 100 epochs. A higher speed makes Play quicker.",
        check=_outgrown,
        route=(Train(100),),
        settings={"experiment": "size"},
    ),
)
