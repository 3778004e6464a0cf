"""The message that turns a session into a teacher's activity. This is the root of the `activity` pack."""

from typing import TYPE_CHECKING

from fogwalk.labs import SettingError
from fogwalk.runs.activity import read_activity

from .desk import Desk
from .wire import Reply

if TYPE_CHECKING:
    from .session import Session


def on_activity(session: "Session", desk: Desk, text: str) -> Reply:
    try:
        session.activity = read_activity(text, session.require)
    except SettingError as error:
        return {"problem": str(error)}
    session.desks.clear()
    session.snapshots.touched.clear()
    return {}
