"""Text in any script, made ready for a language model: sentences, a held-out share and an alphabet."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from string import punctuation

import numpy as np

from fogwalk.data import SEEDS

FILE = "sentences.txt"
SHORTEST, LONGEST = 200, 20_000  # characters
FEWEST_SENTENCES = 4
LONGEST_SENTENCE = 120  # longer ones are cut up, so that text with no full stops can be split too
HELD_OUT = 1 / 8
LARGEST_ALPHABET = 200
END, RARE = "\n", "□"
SENTENCE_BREAK = re.compile(r"(?<=[.!?…؟۔।॥])\s+|(?<=[。！？])|\n")
AROUND_WORDS = punctuation + "“”‘’«»…،؟۔।॥"


@cache
def built_in_text() -> str:
    return (SEEDS / "data" / FILE).read_text(encoding="utf-8")


def sentences_of(text: str) -> list[str]:
    """In lower case and with single spaces, which leaves a small model less to learn."""
    whole = (" ".join(piece.split()) for piece in SENTENCE_BREAK.split(text.lower()))
    return [piece[at : at + LONGEST_SENTENCE] for piece in whole for at in range(0, len(piece), LONGEST_SENTENCE)]


def problem_with(text: str) -> str | None:
    """Why this text cannot be learned from, if it cannot."""
    if len(text) > LONGEST:
        return f"Your text is too long: it has {len(text):,} characters, and the limit is {LONGEST:,}."
    if (length := len(" ".join(text.split()))) < SHORTEST:
        return f"Your text is too short: it needs at least {SHORTEST} characters, and has {length}."
    if (different := len(set(sentences_of(text)))) < FEWEST_SENTENCES:
        return (
            f"Your text needs at least {FEWEST_SENTENCES} different sentences or lines, so that some can be held out. "
            f"It has {different}."
        )
    return None


def hold_out(sentences: Sequence[str], rng: np.random.Generator) -> tuple[list[str], list[str]]:
    """Training and held-out sentences. All copies of a sentence go to the same side."""
    different = list(dict.fromkeys(sentences))
    held = {different[index] for index in rng.permutation(len(different))[: max(1, round(len(different) * HELD_OUT))]}
    return [each for each in sentences if each not in held], [each for each in sentences if each in held]


def alphabet_of(sentences: Iterable[str]) -> str:
    """END, then the characters from commonest to rarest. If there are too many, RARE stands in for the rarest."""
    ranked = "".join(character for character, _ in Counter("".join(sentences)).most_common())
    if len(ranked) < LARGEST_ALPHABET:
        return END + ranked
    return END + ranked.replace(RARE, "")[: LARGEST_ALPHABET - 2] + RARE


def words_of(text: str) -> list[str]:
    """Words of four or more characters: shorter ones are too easy to hit by luck. One cut off by “…” is left out."""
    words = (token.strip(AROUND_WORDS) for token in text.split() if not token.endswith("…"))
    return [word for word in words if len(word) >= 4]
