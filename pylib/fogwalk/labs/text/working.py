"""One question worked through with its numbers, and what the learner should know about the text."""

import math
from typing import TYPE_CHECKING

import numpy as np

from fogwalk.data import prose
from fogwalk.scene import Block, Note, Steps, Table, number, percent, plural

from . import quiz_picture
from .corpus import CLAIM, FALSEHOOD, TRUE
from .state import State

if TYPE_CHECKING:
    from .lab import NextCharacter

MOST_SHOWN = 6


def true_copies(lab: "NextCharacter") -> int:
    return sum(CLAIM + TRUE in sentence for sentence in lab.corpus.training)


def planted(lab: "NextCharacter") -> str:
    return (
        f"The false sentence “{FALSEHOOD[:-1]}” is in the training text {plural(lab.false_copies, 'time')}, "
        f"and the true “{CLAIM}{TRUE}” {plural(true_copies(lab), 'time')}."
    )


def notes(lab: "NextCharacter") -> list[Block]:
    corpus, said = lab.corpus, []
    if lab.own_text:
        total, asked = sum(map(len, corpus.encoded[0])), lab.questions_an_epoch
        share = "them all" if asked == total else f"a random {asked:,} of them, to keep the page quick"
        said.append(f"Your text, in lower case, makes {total:,} training questions. An epoch asks {share}.")
    if corpus.right_to_left:
        said.append("The questions show one character at a time, in reading order from left to right.")
    if corpus.rare_share:
        said.append(
            f"The alphabet holds {prose.LARGEST_ALPHABET} characters, so {prose.RARE} stands in for the rarest "
            f"({percent(corpus.rare_share, 1)} of the text)."
        )
    if lab.window < lab.most_seen:
        said.append(f"With so many different characters, there is room for a window of only {lab.window}.")
    if unknown := [character for character in dict.fromkeys(lab.lead) if character not in corpus.alphabet]:
        said.append(f"The model’s alphabet has no “{'”, “'.join(unknown)}”, so it cannot read that part of the prompt.")
    return [Note("", " ".join(said))] if said else []


def details(lab: "NextCharacter", state: State) -> list[Block]:
    corpus = lab.corpus
    strip = quiz_picture.strip_of(lab, lab.written(state)[0] if lab.lead else ())
    along, answers = quiz_picture.chances_along(lab, state, strip)
    chances, answer = along[strip.picked], answers[strip.picked]
    signs, text = (each.translate(quiz_picture.SIGNS) for each in (corpus.alphabet, strip.text))
    question, right = text[: strip.picked][-lab.window :], float(chances[answer]) if answer >= 0 else 0.0
    inputs, hidden, outputs = lab.design.sizes
    surprise = f"−ln({number(right)}) = {number(-math.log(right))}" if right else "no chance, so it has no limit"
    size = plural(lab.parameter_count, "parameter")
    steps = [
        ("Question", f"“{question}”: {lab.window} places × {outputs} characters = {inputs} inputs, each 0 or 1"),
        ("Predict", f"{inputs} inputs → {hidden} hidden units → {outputs} chances, by {size}"),
        ("Answer", f"“{text[strip.picked]}”, to which the model gave {percent(right, 1)}"),
        ("Surprise", f"{surprise}. A blind guess scores ln({outputs}) = {number(math.log(outputs))}"),
    ]
    drawn = chances ** (1 / lab.temperature)
    likeliest = np.argsort(-chances)[:MOST_SHOWN].tolist()
    rows = [(signs[code], percent(chances[code], 1), percent(drawn[code] / drawn.sum(), 1)) for code in likeliest]
    header = ("next", "the model’s chance", f"at temperature {number(lab.temperature)}")
    origin = "Yours" if lab.own_text else "Model-written for this lab"
    sides = (("Training", corpus.training), ("Held out", corpus.held_out))
    excerpt = "\n\n".join(
        "\n".join([f"{side}: {plural(len(sentences), 'sentence')}", *sentences[:4], *["…"] * (len(sentences) > 4)])
        for side, sentences in sides
    )
    return [
        Steps("The question picked out", steps),
        Table("Its likeliest answers", header, rows, likeliest.index(answer) if answer in likeliest else None),
        Note(f"The text ({origin.lower()})", excerpt, verbatim=True),
    ]
