from .lab import Perceptron as LAB

__all__ = ["LAB"]
