from .lab import Batches as LAB

__all__ = ["LAB"]
