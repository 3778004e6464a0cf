from .lab import Backprop as LAB

__all__ = ["LAB"]
