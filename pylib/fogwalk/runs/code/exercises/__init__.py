"""Write it yourself: a function of a model is emptied, and what the learner puts there is marked by what it does."""

from . import backward, loop
from .blanks import blank
from .exercise import Exercise
from .marking import Mark, mark

EXERCISES = {exercise.id: exercise for exercise in (*loop.EXERCISES, *backward.EXERCISES)}


def exercises_of(lab_id: str) -> list[Exercise]:
    return [exercise for exercise in EXERCISES.values() if exercise.lab == lab_id]


__all__ = ["EXERCISES", "Exercise", "Mark", "blank", "exercises_of", "mark"]
