from typing import NamedTuple

from fogwalk.models.arrays import Array


class State(NamedTuple):
    q: Array  # (squares, moves)
    walks: int = 0
    path: Array | None = None  # the squares of the last walk, unless the maze has been edited since
    before: Array | None = None  # q before that walk
