from typing import NamedTuple

from fogwalk.models.arrays import Array

PLAIN, RIVAL = 0, 1
COLORS = ("model", "red")
SHAPES = ("circle", "diamond")
RIVALS = {"momentum": "momentum", "nesterov": "Nesterov", "rmsprop": "RMSProp", "adam": "Adam"}


class State(NamedTuple):
    trail: Array  # (moments, the two racers, x and y, balls), ending with where they are now
    memory: Array  # the rival's
    steps: int = 0
    settled: tuple[int, ...] = (0, 0)  # the step at which each racer came to rest; 0 while it moves
    hops: tuple[int, ...] = (0, 0)  # steps in a row that have only undone the one before

    @property
    def now(self) -> Array:
        balls: Array = self.trail[-1]
        return balls
