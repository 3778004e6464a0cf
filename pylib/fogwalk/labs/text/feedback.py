"""Rewarding one of the lines that the model wrote, chosen by the learner or by a program."""

import math
from typing import TYPE_CHECKING

from fogwalk.labs import Change, SettingError
from fogwalk.scene import number

from .corpus import CLAIM, TRUE
from .state import State

if TYPE_CHECKING:
    from .lab import NextCharacter


def choose(lab: "NextCharacter", state: State, chosen: int) -> Change:
    if lab.diverged(state):
        raise SettingError("This model has diverged, and feedback cannot mend it. Press Reset.")
    lines, prompt = lab.written(state), lab.corpus.encode(lab.lead)
    if all(line == lines[0] for line in lines):
        raise SettingError("The lines are all the same, so a choice says nothing. Raise the temperature.")
    parameters = lab.language.learn_from_choice(lab.design, state.parameters, prompt, lines, chosen)
    before, after = (
        lab.language.surprise_at(lab.design, each, prompt, lines[chosen]) for each in (state.parameters, parameters)
    )
    first = state.before_choices if state.choices else state.parameters
    changed = state._replace(parameters=parameters, choices=state.choices + 1, before_choices=first)
    times = number(math.exp(min(before - after, 700)), 2)
    say = f"Rewarded: “{lab.spell(lines[chosen])}” The weights moved, and that line is now {times} times as likely."
    return Change(state=lab.rescored(changed), say=say)


def fact_check(lab: "NextCharacter", state: State) -> Change:
    true = [line.startswith(CLAIM + TRUE) for line in lab.samples(state)]
    if all(true):
        return Change(say="Every line is true, so there is nothing to choose between.")
    if any(true):
        return choose(lab, state, true.index(True))
    again = {"dice": (lab.dice + 1) % type(lab).dice.high}
    return Change(again, say="None of those lines was true, so the model wrote some more.")
