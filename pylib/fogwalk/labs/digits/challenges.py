from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Press, Train
from fogwalk.scene import percent

from . import race, units
from .state import UNITS, State

if TYPE_CHECKING:
    from .lab import Digits

CROSS = ((0.28, 0.4, 1.0), (0.72, 1.1, 0.0), (0.72, 0.4, 1.0), (0.28, 1.1, 0.0))
TRAINED = 0.95


def _survived(lab: "Digits", state: State, history: History) -> str | None:
    count = int(lab.silenced.sum())
    if history[-1].metrics["accuracy"] < TRAINED or count != UNITS // 2:
        return None
    shares = units.accuracies(lab, state)
    return (
        f"With {count} of its {UNITS} units gone it reads {percent(shares[count])}, against {percent(shares[0])} "
        "before. No unit holds the idea of a 3. Every digit draws on many units and every unit serves many digits, so "
        "what the network knows is spread over all its weights. Keep going, and it does collapse in the end."
    )


def _named_a_digit(lab: "Digits", state: State, history: History) -> str | None:
    if history[-1].metrics["accuracy"] < TRAINED or lab.strokes != CROSS:
        return None
    chances = lab.read(state).activations[-1][0]
    return (
        f"It says {chances.argmax()}, and is {percent(chances.max())} sure. Its ten answers must add up to 100%, and "
        "it has never been shown anything but digits, so it has no way to say “none of these”. Confidence means "
        "little on input that is unlike the training data. Try a letter or a face of your own."
    )


def _raced(lab: "Digits", state: State, history: History) -> str | None:
    if not state.timing:
        return None
    timing = race.Timing(*state.timing)
    return (
        f"Going by a sample of {timing.nudged:,.0f}, nudging every parameter would take about "
        f"{race.about(timing.ratio)} times as long, for the same answers. It runs the network twice for each of "
        f"{timing.parameters:,.0f} parameters, where backpropagation goes forward once and back once. The gap grows "
        "with the network: with billions of parameters, it is billions."
    )


CHALLENGES = (
    Challenge(
        "digits-half",
        "Half the units",
        "A trained network loses half of its hidden units, picked at random. How many digits can it still read?",
        ("About one in ten: it is broken", "About half", "Most of them"),
        answer=2,
        task=f"Train to {percent(TRAINED)} validation accuracy. Then choose Silence, and silence {UNITS // 2} units.",
        check=_survived,
        route=(Train(10), {"view": "silence", "silence": UNITS // 2}),
        free=("lr", "dropout"),
    ),
    Challenge(
        "digits-no-digit",
        "Not a digit",
        "What will the trained network say about the letter X?",
        ("That it is not a digit", "About 10% for each digit", "That it is probably one particular digit"),
        answer=2,
        task=f"Train to {percent(TRAINED)} validation accuracy, then press Draw an X.",
        check=_named_a_digit,
        route=(Train(10), Press("draw_cross")),
        settings={"strokes": ()},
        free=("lr",),
    ),
    Challenge(
        "digits-race",
        "On the clock",
        "Nudging each weight in turn finds the same gradient as backpropagation. How much longer does it take here?",
        ("About twice as long", "About fifty times as long", "Thousands of times as long"),
        answer=2,
        task="Press Time the gradient.",
        check=_raced,
        route=(Press("time_gradient"),),
    ),
)
