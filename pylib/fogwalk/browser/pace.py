"""How much Play trains between two pictures."""

from collections.abc import Callable
from time import perf_counter

SLOW_MOTION = 0.9  # seconds for each part of an epoch
PICTURES_A_SECOND = 38  # at the most; leaves room for the page's own work above a floor of 30
LEAST_TRAINING = 0.01


def train_one_tick(speed: str, train: Callable[[], bool], drawing: float) -> float:
    """Call `train` until the tick is over or it returns False. Returns the seconds that the tick should last.

    `drawing` is how long the last picture took, which comes out of the same tick.
    """
    if speed == "slow":
        train()
        return SLOW_MOTION
    started = perf_counter()
    budget = max(1 / PICTURES_A_SECOND - drawing, LEAST_TRAINING)
    wanted = float("inf") if speed == "max" else -(-int(speed) // PICTURES_A_SECOND)
    done = 1
    while train() and done < wanted and (perf_counter() - started) * (1 + 0.5 / done) < budget:
        done += 1
    return 0 if speed == "max" else wanted / int(speed)
