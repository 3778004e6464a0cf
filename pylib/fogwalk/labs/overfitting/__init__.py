from .lab import Overfitting as LAB

__all__ = ["LAB"]
