from typing import NamedTuple

STAGES = ("Predict", "Loss", "Gradient", "Update")


class State(NamedTuple):
    w: float
    before: float | None = None  # w one step ago
    rises: int = 0  # of the loss, in a row
    stage: int = 0  # how many of STAGES have been stepped through; after the last, w has moved

    @property
    def stepping_from(self) -> float:
        """w at the start of the step that is being stepped through."""
        return self.before if self.stage == len(STAGES) and self.before is not None else self.w
