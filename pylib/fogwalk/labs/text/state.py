import zlib
from typing import NamedTuple

from fogwalk.models.arrays import Array


class State(NamedTuple):
    parameters: Array
    velocity: Array
    bigram: float  # the losses are kept here, so that moving a slider does not score the model again
    epochs: int = 0
    loss: float = 0.0
    held_out: float = 0.0
    choices: int = 0  # made since the last epoch
    before_choices: Array | None = None  # the parameters as that epoch left them

    @property
    def checksum(self) -> str:
        """A fingerprint of the parameters: change one bit of one of them, and it changes."""
        return f"{zlib.crc32(self.parameters.tobytes()):08x}"
