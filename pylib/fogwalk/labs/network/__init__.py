from .lab import OpenNetwork as LAB

__all__ = ["LAB"]
