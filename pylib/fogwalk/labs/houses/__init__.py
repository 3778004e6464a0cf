from .lab import Houses as LAB

__all__ = ["LAB"]
