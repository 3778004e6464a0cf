from .lab import NextCharacter as LAB

__all__ = ["LAB"]
