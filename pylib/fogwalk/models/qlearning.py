"""Q-learning: finding the way to a goal with no teacher, only a reward for getting there.

The model is a table, `q`, of (squares, moves): how much each move from each square seems to be worth.
The world is another, `leads_to`, of the same shape: the square where that move ends.
"""

import numpy as np

from .arrays import Array

MOST_STEPS = 4096  # then a walk is called off; a power of two, for `mean_steps`


def choose(values: list[float], explore: float, luck: float, pick: float) -> int:
    """Usually the best-looking move, but sometimes any move. `luck` and `pick` are random, from 0 to 1."""
    best = max(values)
    moves = [move for move, value in enumerate(values) if value == best or luck < explore]
    return moves[int(pick * len(moves))]


def update(value: float, reward: float, best_next: float, rate: float, discount: float) -> float:
    """A move is worth its reward, plus most of what the best move after it is worth."""
    target = reward + discount * best_next
    error = target - value
    return value + rate * error


def train_walk(
    q: Array, leads_to: Array, start: int, goal: int, rate: float, discount: float, explore: float,
    rng: np.random.Generator,
) -> tuple[Array, Array]:  # fmt: skip
    """One walk from the start, learning from each move. Returns the new table and the squares walked."""
    table, world = q.tolist(), leads_to.tolist()  # lists are quicker than arrays, one number at a time
    here, path = start, [start]
    while here != goal and len(path) <= MOST_STEPS:
        move = choose(table[here], explore, rng.random(), rng.random())
        there = world[here][move]  # the walker has no map: it finds this out by going
        reward = 1.0 if there == goal else 0.0
        best_next = 0.0 if there == goal else max(table[there])  # nothing follows the goal
        table[here][move] = update(table[here][move], reward, best_next, rate, discount)
        here = there
        path.append(here)
    return np.array(table), np.array(path)


def mean_steps(q: Array, leads_to: Array, start: int, goal: int) -> float:
    """The average length of a walk that always makes a best-looking move, and breaks ties at random.

    This is worked out exactly from the chances, so it does not depend on luck. It scores the model; it trains nothing.
    """
    best = q == q.max(axis=1, keepdims=True)
    chance = np.zeros((len(q), len(q)))  # of being on each square, one step after being on each square
    np.add.at(chance, (np.arange(len(q))[:, None], leads_to), best / best.sum(axis=1, keepdims=True))
    chance[:, goal] = 0  # a walk that arrives is over
    steps, allowed = np.ones(len(q)), 1  # the mean steps from each square, when only so many are allowed
    while allowed < MOST_STEPS and chance[start].sum() > 1e-15:
        steps = steps + chance @ steps  # allowing twice as many adds a second leg, for walks that have not arrived
        chance = chance @ chance
        allowed *= 2
    return float(steps[start])
