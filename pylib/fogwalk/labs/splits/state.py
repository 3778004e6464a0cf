from typing import NamedTuple

from fogwalk.models.arrays import Array


class State(NamedTuple):
    """Whether the test set has been opened is not here: a state can be rewound, and what was seen cannot."""

    parameters: tuple[Array, ...]  # this and the next three have an entry for each network
    memories: tuple[Array, ...]
    training: Array  # error
    held: Array  # error on the pile that is being watched
    kept: Array  # what early stopping keeps: the last network's parameters at its lowest held-out error
    kept_error: float
    kept_epoch: int = 0
    epoch: int = 0
    fresh: Array | None = None  # each network's error on fresh sales, once the learner has asked
