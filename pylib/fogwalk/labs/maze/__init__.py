from .lab import Maze as LAB

__all__ = ["LAB"]
