from typing import NamedTuple

from fogwalk.models.arrays import Array
from fogwalk.models.network import Network

UNITS = 48
DESIGN = Network((64, UNITS, 10), "relu", "softmax", "cross-entropy")


class State(NamedTuple):
    parameters: Array
    velocity: Array
    epoch: int = 0
    timing: tuple[float, ...] = ()  # the fields of a race.Timing, until the next epoch
