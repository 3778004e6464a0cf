"""Messages about hand-ins. This is the root of the `handins` pack. None of them changes a lab."""

from typing import TYPE_CHECKING

from fogwalk.labs import SettingError
from fogwalk.labs.course import chapter_of
from fogwalk.runs.handins.confirm import capture
from fogwalk.runs.handins.evidence import Evidence
from fogwalk.runs.handins.reader import read_hand_in
from fogwalk.runs.handins.report import Report, report_on, tabulate

from .desk import Desk
from .wire import Reply

if TYPE_CHECKING:
    from .session import Session


def on_evidence(session: "Session", desk: Desk, id: str) -> Reply:
    challenge = next(challenge for challenge in desk.run.lab.challenges if challenge.id == id)
    return {"evidence": capture(challenge, Evidence(*desk.passes[id]))}


def on_check(session: "Session", desk: Desk, content: bytes) -> Reply:
    try:
        hand_in = read_hand_in(content)
        for lab in hand_in.labs:
            session.require(chapter_of(lab).id)
        if not hand_in.exercises:
            return {"report": report_on(hand_in)}
        session.require("code")
        from .code import all_exercises

        return {"report": report_on(hand_in, all_exercises())}
    except SettingError as error:
        return {"report": {"problem": str(error)}}


def on_tabulate(session: "Session", desk: Desk, reports: list[Report]) -> Reply:
    return tabulate(reports)
