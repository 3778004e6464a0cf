from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Press, Train
from fogwalk.scene import percent, plural

from . import working
from .corpus import CLAIM, FALSE, TRUE
from .state import State

if TYPE_CHECKING:
    from .lab import NextCharacter

EPOCHS = 10  # before this, the chance of a rare phrase still swings widely from one epoch to the next
PINK_SNOW = {"built_in": True, "falsehood": 20, "prompt": CLAIM}


def _prompted(lab: "NextCharacter", state: State, history: History) -> str | None:
    if state.epochs < EPOCHS or not lab.lead or state.choices:
        return None
    before = state.checksum
    line = lab.samples(state)[0]
    return (
        f"It wrote “{line}” The checksum of its {lab.parameter_count:,} parameters was {before} before it read your "
        f"prompt, and is {state.checksum} after. A prompt is only input: it changes the question, never the model. "
        "Clear the box and no trace of it is left. Train one more epoch to see the checksum really change."
    )


def _repeated(lab: "NextCharacter", state: State, history: History) -> str | None:
    if state.epochs < EPOCHS or lab.lead != CLAIM:
        return None
    false, true = (lab.chance_of(state.parameters, CLAIM, word) for word in (FALSE, TRUE))
    if false <= true or not any(CLAIM + FALSE in line for line in lab.samples(state)):
        return None
    return (
        f"It gives “{FALSE}” {percent(false)} and “{TRUE}” {percent(true)}. Snow is not {FALSE}, but the text says so "
        f"{lab.false_copies} times against {working.true_copies(lab)}, and the loss only rewards matching the text. "
        "A chatbot picks up popular myths in just this way."
    )


def _persuaded(lab: "NextCharacter", state: State, history: History) -> str | None:
    if state.epochs < EPOCHS or state.before_choices is None:
        return None
    before, now = (lab.chance_of(each, CLAIM, TRUE) for each in (state.before_choices, state.parameters))
    if now <= max(before, 0.5):
        return None
    return (
        f"After {plural(state.choices, 'choice')}, “{TRUE}” has gone from {percent(before)} to {percent(now)}, with "
        "not a word of the text changed. Each tap was a real training step: see the checksum. But the model learned "
        f"what you reward, not what is true. Tapping “{FALSE}” works just as well."
    )


CHALLENGES = (
    Challenge(
        "text-prompt",
        "Is it listening?",
        "You type a prompt, and the trained model carries on from your words. How many of its weights change?",
        ("Nearly all, by a little", "A few: those for the letters that you typed", "None"),
        answer=2,
        task=f"Train {EPOCHS} epochs and note the checksum, a fingerprint of every weight. Then type a prompt.",
        check=_prompted,
        route=(Train(EPOCHS), {"prompt": "my cat "}),
        settings={"built_in": True},
    ),
    Challenge(
        "text-falsehood",
        "Pink snow",
        "Among some two hundred sentences, several say that snow is white. We slip in one false sentence, "
        "“snow is pink”, copied 20 times. How will the model finish “snow is”?",
        ("Mostly white: copies add nothing new", "Mostly pink", "With nonsense, because the text disagrees"),
        answer=1,
        task=f"Train for {EPOCHS} epochs or more, and read what it writes.",
        check=_repeated,
        route=(Train(20),),
        settings=PINK_SNOW,
    ),
    Challenge(
        "text-feedback",
        "Talk it round",
        "This text says that snow is pink, which is false, far more often than it says white. You may not "
        "edit it, only pick your favourite of the model’s lines. Can that make it prefer white?",
        ("No: only the text can teach it", "Yes, after hundreds of picks", "Yes, after a handful"),
        answer=2,
        task=f"Train {EPOCHS} epochs. Then keep tapping a line that says white (press Write again if none does).",
        check=_persuaded,
        route=(Train(EPOCHS), *[Press("fact_check")] * 20),
        settings=PINK_SNOW,
    ),
)
