from .lab import Leakage as LAB

__all__ = ["LAB"]
