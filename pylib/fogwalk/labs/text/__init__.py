from .corpus import real_word_share
from .lab import NextCharacter as LAB

__all__ = ["LAB", "real_word_share"]
