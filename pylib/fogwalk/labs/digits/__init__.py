from .lab import Digits as LAB

__all__ = ["LAB"]
