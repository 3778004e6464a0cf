from .lab import Imbalance as LAB

__all__ = ["LAB"]
