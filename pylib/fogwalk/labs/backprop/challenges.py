from typing import TYPE_CHECKING

import numpy as np

from fogwalk.labs import Challenge, History, Press, Train
from fogwalk.scene import number, percent

from .state import State
from .verdicts import FAIR_TRY

if TYPE_CHECKING:
    from .lab import Backprop


def _stayed_straight(lab: "Backprop", state: State, history: History) -> str | None:
    if state.epoch < FAIR_TRY:
        return None
    first, last = lab.network.layers_of(lab.design, state.parameters)
    across, up = (first.weights @ last.weights)[:, 0]
    bias = (first.biases @ last.weights + last.biases).item()
    total = f"{number(across, 2)} x₁ + {number(up, 2)} x₂ + {number(bias, 2)}".replace("+ −", "− ")
    return (
        f"It gets {percent(history[-1].metrics['accuracy'])} right. Multiply the layers out, and all "
        f"{len(state.parameters)} parameters boil down to three: the output's sum is {total}. That is one straight "
        "line, like a perceptron's. Layers add nothing unless there is a bend between them."
    )


def _never_moved(lab: "Backprop", state: State, history: History) -> str | None:
    if state.epoch < FAIR_TRY:
        return None
    return (
        f"After {state.epoch} epochs, {np.sum(state.parameters == 0)} of the {len(state.parameters)} parameters are "
        "still exactly 0. A gradient is δ × input. The output's weights have inputs of 0, and the hidden units get "
        "their δ through those same weights, so it is 0 too. Random starting weights break the deadlock, and give "
        "each unit a different job."
    )


def _found_the_worst(lab: "Backprop", state: State, history: History) -> str | None:
    misses = lab.misses(state)
    miss = misses[lab.point - 1]
    if state.epoch or miss < 0.98:
        return None
    # The deltas of a batch are each divided by its size.
    deltas = np.abs(lab.insight.backpropagate(lab.design, state.parameters, lab.examples).deltas[1][:, 0]) * len(misses)
    return (
        f"This point misses by {number(miss, 4)}, yet the output's δ is only {number(deltas[lab.point - 1], 2)} in "
        f"size. One that misses by {number(misses[deltas.argmax()], 2)} gets {number(deltas.max(), 2)}. A sure "
        "output sits on the flat end of the sigmoid, and that slope is a factor of δ. Switch the loss to "
        "cross-entropy: the slope cancels, and δ becomes the whole miss."
    )


CHALLENGES = (
    Challenge(
        "backprop-no-bend",
        "Without tanh",
        "Six hidden units, but each passes on its plain sum, with no tanh. What will the network make of XOR?",
        ("It solves it, more slowly", "It solves it, with sharper corners", "It does no better than one line"),
        answer=2,
        task=f"The activation is now off. Train for {FAIR_TRY} epochs and watch the regions.",
        check=_stayed_straight,
        route=(Train(FAIR_TRY),),
        settings={"activation": "linear", "hidden": 6},
        free=("lr", "weight_seed"),
    ),
    Challenge(
        "backprop-zero",
        "A clean slate",
        "Random starting weights seem untidy. What if every weight starts at exactly 0?",
        ("It learns sooner, with nothing to unlearn", "The weights never move", "It learns after a slow start"),
        answer=1,
        task=f"Train for {FAIR_TRY} epochs, at any learning rate, and watch the weights.",
        check=_never_moved,
        route=(Train(FAIR_TRY),),
        settings={"start": "zero"},
        free=("lr",),
    ),
    Challenge(
        "backprop-sure-and-wrong",
        "Sure and wrong",
        "With squared error, how much blame does the output take when it is quite sure, and wrong?",
        ("More than for any other point", "About the average", "Almost none"),
        answer=2,
        task="Before any training, tap a point that lies deep in the other colour, and read the output's δ.",
        check=_found_the_worst,
        route=(Press("follow_worst"),),
        settings={"start": "large", "weight_seed": 2},
    ),
)
