"""The text that the model learns from, split and turned into numbers."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import repeat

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
        return list(map(self._codes.get, text, repeat(unknown)))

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
    def counts(self) -> Counter[str]:
        return Counter("".join(self.sentences))

    def share_of(self, wanted: Callable[[str], bool]) -> float:
        return sum(count for character, count in self.counts.items() if wanted(character)) / self.counts.total()

    @cached_property
    def words(self) -> frozenset[str]:
        different = set(" ".join([*self.training, *self.held_out]).split())
        return frozenset(prose.words_of(" ".join(different)))

    @cached_property
    def has_words(self) -> bool:
        """False for scripts that put no spaces between words."""
        return self.share_of(lambda character: character == " ") > 1 / 20

    @cached_property
    def wide(self) -> bool:
        return self.share_of(lambda character: character >= FIRST_WIDE) > 1 / 5

    @cached_property
    def right_to_left(self) -> bool:
        return self.share_of(lambda character: RIGHT_TO_LEFT[0] <= character <= RIGHT_TO_LEFT[1]) > 1 / 2

    @cached_property
    def rare_share(self) -> float:
        return self.share_of(lambda character: character not in self._codes)

    def invented(self, line: str) -> list[str]:
        return [word for word in prose.words_of(line) if word not in self.words]


@lru_cache(maxsize=4)
def corpus_of(own_text: str = "", seed: int = 0, false_copies: int = 0) -> Corpus:
    return Corpus(own_text or prose.built_in_text(), seed, false_copies)
