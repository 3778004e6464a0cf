from typing import NamedTuple

STAGES = ("Predict", "Loss", "Gradient", "Update")


class State(NamedTuple):
    w: float
    before: float | None = None  # w one step ago
    rises: int = 0  # of the loss, in a row
    stage: int = 0  # how many of STAGES have been stepped through; after the last, w has moved
