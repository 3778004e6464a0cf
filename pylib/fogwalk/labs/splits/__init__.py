from .lab import Splits as LAB

__all__ = ["LAB"]
