from .lab import Clusters as LAB

__all__ = ["LAB"]
