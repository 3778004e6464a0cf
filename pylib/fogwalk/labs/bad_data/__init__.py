from .lab import BadData as LAB

__all__ = ["LAB"]
