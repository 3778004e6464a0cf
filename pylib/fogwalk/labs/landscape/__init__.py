from .lab import Landscape as LAB

__all__ = ["LAB"]
