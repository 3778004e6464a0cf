from typing import TYPE_CHECKING

import numpy as np

from fogwalk.labs import Challenge, History, Press, Touch, Train
from fogwalk.scene import number, plural

from .state import State

if TYPE_CHECKING:
    from .lab import Maze


def _first_reward(lab: "Maze", state: State, history: History) -> str | None:
    if state.path is None or np.count_nonzero(state.q.max(axis=1)) != 1:
        return None
    return (
        f"It took {len(state.path) - 1:,} steps over {len(set(state.path.tolist()))} squares, and just one square "
        "learned anything: the last. Every earlier move earned nothing and led to a square worth nothing, so there "
        "was no error to learn from. Next time, stepping onto that square will be good news too. Keep training, and "
        "watch the news travel backwards."
    )


def _habit(lab: "Maze", state: State, history: History) -> str | None:
    if not lab.walkable or not lab.in_a_rut(state, history):
        return None
    loss, shortest = history[-1].metrics["loss"], lab.grid.shortest
    if not shortest + 0.5 < loss < lab.qlearning.MOST_STEPS:
        return None
    return (
        f"It still takes {number(loss)} steps, straight past a way of {shortest}. It cannot see the gap. That move "
        "never paid before, and a walker that always makes its best-looking move will never try it again. Raise "
        "Exploration and train on: some wasted steps are the price of finding something better."
    )


def _went_back(lab: "Maze", state: State, history: History) -> str | None:
    grid = lab.grid
    if state.path is None or state.before is None or not state.before[grid.start].any():
        return None
    old_goal = grid.leads_to.flat[state.before.argmax()]  # where the most valued move led
    visits = np.flatnonzero(state.path == old_goal)
    if old_goal == grid.goal or not len(visits):
        return None
    ending = "stumbled on the star" if state.path[-1] == grid.goal else "was called off"
    return (
        f"It marched to the old place in {plural(int(visits[0]), 'step')}, found nothing, and hung about. The walk "
        f"{ending} after {len(state.path) - 1:,} steps. The walker never saw a star: it has only a table of which "
        "moves used to pay, and each stale value must be worn away by disappointment."
    )


CHALLENGES = (
    Challenge(
        "maze-first-walk",
        "The first reward",
        "The walker blunders about until it finds the star. How many squares will have an arrow after that first walk?",
        ("Every square that it visited", "Those on the way from start to star", "Just one"),
        answer=2,
        task="Train one epoch, and count the arrows.",
        check=_first_reward,
        route=(Train(1),),
        free=("order_seed",),
    ),
    Challenge(
        "maze-short-cut",
        "A short cut opens",
        "This walker always makes its best-looking move. It learns the way, then a short cut opens. What will it do?",
        ("Take it on the next walk", "Find it within a few walks", "Walk past it for ever"),
        answer=2,
        task="Play until it has converged. Press Open a short cut, then train ten more epochs.",
        check=_habit,
        route=(Train(20), Press("short_cut"), Train(10)),
        settings={"explore": 0},
        free=("walls", "order_seed"),
    ),
    Challenge(
        "maze-moved-goal",
        "Move the star",
        "The walker has learned the way. Then you move the star. Where does its next walk go first?",
        ("To the star's new place", "To where the star used to be", "Anywhere: it starts from nothing"),
        answer=1,
        task="Play until it has converged. Drag the star into the bottom right corner, then train one epoch.",
        check=_went_back,
        route=(Train(20), Touch("maze", "drag", 9, 1, "goal"), Train(1)),
        free=("goal_x", "goal_y", "order_seed"),
    ),
)
