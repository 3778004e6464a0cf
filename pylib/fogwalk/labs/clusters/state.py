from typing import NamedTuple

from fogwalk.models.arrays import Array

LETTERS = "ABCDEF"  # the groups' names
ASSIGNED, MOVED = 1, 2


class State(NamedTuple):
    centres: Array  # (k, 2), in the units that distances are measured in
    trail: Array  # (epochs, k, 2): where the centres have been, ending with where they are
    groups: Array | None = None  # the assignment that the centres last moved by
    stage: int = 0  # ASSIGNED or MOVED while stepping through an epoch
