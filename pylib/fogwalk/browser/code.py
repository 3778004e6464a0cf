"""Messages about reading the code. This is the root of the `code` pack, along with workshop.py."""

from typing import TYPE_CHECKING, Any

from fogwalk.runs.code.exercises import EXERCISES, Exercise, blank, exercises_of
from fogwalk.runs.code.walk import Walk
from fogwalk.runs.edited import files_of, model_source

from .desk import Desk
from .wire import Reply

if TYPE_CHECKING:
    from .session import Session


def exercise_named(desk: Desk, exercise_id: str) -> Exercise:
    return next(exercise for exercise in exercises_of(desk.run.lab.id) if exercise.id == exercise_id)


def all_exercises() -> list[Exercise]:
    return list(EXERCISES.values())


def on_sources(session: "Session", desk: Desk) -> Reply:
    lab = desk.run.lab
    exercises = [
        {name: getattr(exercise, name) for name in ("id", "model", "title", "task", "hints")}
        for exercise in exercises_of(lab.id)
    ]
    return {"code": {"sources": {name: model_source(name) for name in files_of(type(lab))}, "exercises": exercises}}


def on_blank(session: "Session", desk: Desk, exercise: str, source: str) -> Reply:
    return {"code": {"blank": blank(exercise_named(desk, exercise), source)}}


def on_coding(session: "Session", desk: Desk, open: bool) -> Reply:
    desk.walk = Walk() if open else None
    return {}


def on_line(session: "Session", desk: Desk) -> Reply:
    desk.walk = desk.walk or Walk()
    if not desk.must_wait() and not desk.walk.next_line(desk.run):
        desk.train()
    return {}


def on_settings(session: "Session", desk: Desk) -> Reply:
    """What a workshop needs, to set the lab up as it is here."""
    run = desk.run
    settings: dict[str, Any] = {key: setting.to_json(run.values[key]) for key, setting in run.lab.settings.items()}
    return {"settings": settings, "page": session.page}
