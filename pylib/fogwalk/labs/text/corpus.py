"""The text that the model learns from, split and turned into numbers."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from fogwalk.data import prose
from fogwalk.models.language import BLANK

# The claim just fits the default window, so the model can tell it from every other sentence with “is” in it.
CLAIM, TRUE, FALSE = "snow is ", "white", "pink"
FALSEHOOD = f"{CLAIM}{FALSE}."
FIRST_WIDE = "\u2e80"  # from here on, characters are mostly twice as wide as Latin letters
RIGHT_TO_LEFT = ("\u0590", "\u08ff")  # Hebrew, Arabic and their neighbours


class Corpus:
    def __init__(self, text: str, seed: int, false_copies: int) -> None:
        self.sentences = prose.sentences_of(text)
        self.training, self.held_out = prose.hold_out(self.sentences, np.random.default_rng(seed))
        self.training += [FALSEHOOD] * false_copies
        self.alphabet = prose.alphabet_of(self.sentences)
        self._codes = {character: code for code, character in enumerate(self.alphabet)}

    def encode(self, text: str) -> list[int]:
        unknown = self._codes.get(prose.RARE, BLANK)
        return [self._codes.get(character, unknown) for character in text]

    def decode(self, codes: Iterable[int]) -> str:
        return "".join(self.alphabet[code] for code in codes)

    @cached_property
    def encoded(self) -> tuple[list[list[int]], list[list[int]]]:
        """The training and the held-out sentences."""
        training, held_out = (
            [self.encode(each + prose.END) for each in side] for side in (self.training, self.held_out)
        )
        return training, held_out

    @cached_property
    def letters(self) -> str:
        return "".join(self.sentences)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(prose.words_of(" ".join([*self.training, *self.held_out])))

    @cached_property
    def has_words(self) -> bool:
        """False for scripts that put no spaces between words."""
        return self.letters.count(" ") > len(self.letters) / 20

    @cached_property
    def wide(self) -> bool:
        return sum(character >= FIRST_WIDE for character in self.letters) > len(self.letters) / 5

    @cached_property
    def right_to_left(self) -> bool:
        return (
            sum(RIGHT_TO_LEFT[0] <= character <= RIGHT_TO_LEFT[1] for character in self.letters) > len(self.letters) / 2
        )

    @cached_property
    def rare_share(self) -> float:
        return sum(character not in self._codes for character in self.letters) / len(self.letters)

    def invented(self, line: str) -> list[str]:
        return [word for word in prose.words_of(line) if word not in self.words]


@lru_cache(maxsize=4)
def corpus_of(own_text: str = "", seed: int = 0, false_copies: int = 0) -> Corpus:
    return Corpus(own_text or prose.built_in_text(), seed, false_copies)
