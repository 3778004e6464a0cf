from typing import NamedTuple

from fogwalk.models.arrays import Array


class State(NamedTuple):
    path: Array  # the weights when the latest epoch began, and after each of its updates
    trained_on: Array  # the rows (x₁, x₂, label) of the latest step
    rate: float  # of the latest step
    updates: int = 0
    best: float = 1.0  # the lowest loss at the end of an epoch, on those rows
    steady: bool = True  # every update has had the same rows and rate, as the bound requires
    place: int = 0  # how many points of an unfinished epoch have been shown
    shown: int | None = None  # the row just stepped to
    corrected: bool = False  # whether that row was a mistake

    @property
    def weights(self) -> Array:
        latest: Array = self.path[-1]
        return latest

    @property
    def before(self) -> Array:
        """The weights that scored the row just stepped to."""
        earlier: Array = self.path[-2 if self.corrected else -1]
        return earlier
