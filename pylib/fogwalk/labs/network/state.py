from typing import NamedTuple

from fogwalk.models.arrays import Array


class State(NamedTuple):
    parameters: Array
    memory: Array  # the optimiser's
    optimiser: str  # whose memory that is
    epochs: int = 0
    test_score: float | None = None  # when the test set was last opened
    tested_at: int = 0  # the epoch at which that was
