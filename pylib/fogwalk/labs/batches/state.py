from typing import NamedTuple

from fogwalk.models.arrays import Array

from .sales import Valley

FIRST_FOOTPRINTS, LAST_FOOTPRINTS = 128, 256  # the most that a path keeps


class Walker(NamedTuple):
    """One way of going downhill."""

    metric: str  # names its loss in the history
    name: str
    color: str
    shape: str
    valley: Valley
    rate: float
    batch_size: int


class State(NamedTuple):
    """Each tuple has an entry for each walker. The first walker's loss is the lab's."""

    paths: tuple[Array, ...]  # its earliest and latest footprints; the last row is its parameters now
    steps: tuple[int, ...]
    arrived: tuple[int | None, ...]  # the first epoch that it ended within 1% of the lowest loss
    lost: tuple[bool, ...]  # it flew off the map, and takes no more steps
    epoch: int = 0
