from typing import NamedTuple


class State(NamedTuple):
    presses: int = 0  # each adds a degree, until the top one
    chosen: int | None = None  # a lower degree that the learner has gone back to, until the next press
