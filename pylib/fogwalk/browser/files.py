"""Messages about files: downloads, saved runs and tables. This is the root of the `files` pack."""

from typing import TYPE_CHECKING, cast

from fogwalk.labs import SettingError
from fogwalk.runs.exports.downloads import download
from fogwalk.runs.rules import refusal
from fogwalk.runs.saved import code_in, keep_tests_open, parse_saved, restore_run

from .desk import Desk
from .upload import Upload
from .wire import Reply

if TYPE_CHECKING:
    from fogwalk.labs.table_setting import OwnTable

    from .session import Session


def on_download(session: "Session", desk: Desk, kind: str) -> Reply:
    return {"download": download(desk.run, kind)._asdict()}


def on_file(session: "Session", desk: Desk, name: str, content: bytes | str) -> Reply:
    if name.lower().endswith(".json"):
        saved = parse_saved(content)
        desk = session.desk(saved["lab"])
        code = code_in(saved) if not session.activity or session.activity.code else None
        run = restore_run(saved)
        run.rules = desk.run.rules
        if keys := run.rules.broken_by(run.lab, run.values):
            raise SettingError(f"{name} was saved with other settings, so it was not opened. {refusal(run.lab, keys)}")
        keep_tests_open(run, desk.run)
        desk.run, desk.attempt = run, None
        desk.say = f"Opened {name}. It carries on from {desk.run.lab.epoch_word} {desk.run.epoch:,}."
        session.show(desk)
        return {"lab": saved["lab"], "opened": True, "code": code and {"opened": code}}
    keys = [key for key, setting in desk.run.lab.settings.items() if setting.kind == "table"]
    if not keys:
        raise SettingError(f"{name} is not a saved run (.json). To train on a table of your own, use the Network lab.")
    lab, rules = desk.run.lab, desk.run.rules
    if rules.fixes(keys[0]):
        raise SettingError(refusal(lab, keys[:1]))
    rules.enforce(lab, cast("OwnTable", lab.settings[keys[0]]).used_when)
    session.require("tables")
    desk.upload = Upload(keys[0], name, content)
    return on_work(session, desk)


def on_work(session: "Session", desk: Desk, choice: str | None = None) -> Reply:
    # Taken off the desk first, so that a refusal ends it.
    upload, desk.upload = desk.upload, None
    if upload is None:
        return {}
    if choice is not None:
        upload.answer(choice)
    if table := upload.work():
        desk.run.turn(upload.key, table)
        desk.attempt = None
        return {}
    desk.upload = upload
    return {"working": upload.question is None}


def on_cancel(session: "Session", desk: Desk) -> Reply:
    desk.upload = None
    return {}
