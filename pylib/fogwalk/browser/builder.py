"""Messages from the teacher's builder, which keeps the draft itself. This is the root of the `builder` pack."""

import json
from functools import cache
from typing import TYPE_CHECKING, Any

from fogwalk.labs import Change, Lab, SettingError
from fogwalk.labs.course import CHAPTER_OF, CHAPTERS, chapter_of, lab_class
from fogwalk.pack import sharing
from fogwalk.pack.page import cut_down, files_named
from fogwalk.pack.scorm import scorm_package
from fogwalk.pack.single_file import single_file
from fogwalk.runs.activity import Activity, read_activity, read_rules
from fogwalk.runs.obstacles import obstacles
from fogwalk.runs.rules import Rules
from fogwalk.runs.run import Run

from . import frames
from .desk import Desk
from .wire import Reply

if TYPE_CHECKING:
    from .session import Session

PACKAGES = {"file": (".html", single_file), "scorm": ("-scorm.zip", scorm_package)}
CODE_PACKS = ("editor", "code", "library")


def on_preview(session: "Session", desk: Desk, of: str, rules: dict[str, Any], move: dict[str, Any]) -> Reply:
    """Make one move in a lab of the builder's own. Whatever settings that leaves are the starting ones."""
    session.require(chapter_of(of).id)
    trial = _trial_desk(of)
    lab, trial.say = trial.run.lab, ""
    read = None
    try:
        read = read_rules(of, rules)
        if read.settings != _changed(lab):
            trial.run.apply(Change({**lab.defaults(), **read.settings}, restart=True))
        getattr(trial, f"on_{move.pop('do')}")(**move)
    except SettingError as error:
        trial.say = str(error)
    lab = trial.run.lab
    settings = {key: lab.settings[key].to_json(value) for key, value in _changed(lab).items()}
    preview = {
        "settings": settings if read else rules["settings"],
        "controls": _lockable(lab),
        "learners": (read or Rules()).controls(lab),
        "frame": frames.frame(trial.run),
        "say": trial.say,
    }
    return {"preview": preview}


def on_review(session: "Session", desk: Desk, text: str, address: str) -> Reply:
    """What stops the draft from being shared, or else its link and snippet."""
    review: dict[str, Any] = {"blocked": {}}
    try:
        # Blocked challenges are worth showing from the start, before there is a title.
        for lab, rules in json.loads(text)["labs"].items():
            session.require(chapter_of(lab).id)
            review["blocked"] |= obstacles(lab, read_rules(lab, rules))
        activity = _shareable(session, text)
    except SettingError as error:
        return {"review": review | {"problem": str(error)}}
    review["fragment"] = sharing.fragment(activity.to_json())
    try:
        review["link"] = sharing.public_address(address) + review["fragment"]
        review["snippet"] = sharing.snippet(review["link"], activity.title)
    except ValueError as error:
        review["unlinked"] = str(error)
    return {"review": review}


def on_reopen(session: "Session", desk: Desk, text: str) -> Reply:
    try:
        return {"draft": read_activity(text, session.require).to_json()}
    except SettingError as error:
        return {"problem": str(error)}


def on_contents(session: "Session", desk: Desk, text: str, content: bytes) -> Reply:
    """Which of the site's files a package of this activity holds, given the built page."""
    return {"files": files_named(_page_for(_shareable(session, text), content))}


def on_package(session: "Session", desk: Desk, text: str, kind: str, sizes: dict[str, int], content: bytes) -> Reply:
    """`content` is the page and those files, end to end."""
    activity, files, start = _shareable(session, text), {}, 0
    for name, size in sizes.items():
        files[name] = content[start : (start := start + size)]
    files["index.html"] = _page_for(activity, files["index.html"])
    ending, pack = PACKAGES[kind]
    return {"package": {"name": sharing.file_stem(activity.title) + ending, "bytes": pack(files, activity.to_json())}}


def _shareable(session: "Session", text: str) -> Activity:
    activity = read_activity(text, session.require)
    for lab, rules in activity.labs.items():
        blocked = obstacles(lab, rules)
        for challenge in lab_class(lab).challenges:
            if challenge.id in blocked and challenge.id in activity.challenges:
                raise SettingError(
                    f"“{challenge.title}” in {lab_class(lab).name} counts, but your locks block it. "
                    f"{blocked[challenge.id]} Untick the challenge, or free the control."
                )
    return activity


def _page_for(activity: Activity, page: bytes) -> bytes:
    chapters = {chapter.id for chapter in CHAPTERS} - {CHAPTER_OF[lab].id for lab in activity.labs}
    kinds = {setting.kind for lab in activity.labs for setting in lab_class(lab).settings.values()}
    unused = {"builder", *chapters, *(() if activity.code else CODE_PACKS), *(() if "table" in kinds else ("tables",))}
    return cut_down(page, activity.labs, unused)


@cache
def _trial_desk(lab_id: str) -> Desk:
    return Desk(Run(lab_class(lab_id)))


def _changed(lab: Lab[Any]) -> dict[str, Any]:
    return {key: lab.values[key] for key, it in lab.settings.items() if it.linked and lab.values[key] != it.default}


def _lockable(lab: Lab[Any]) -> list[dict[str, Any]]:
    """The lab's controls, then a bare label for each other thing that a learner might come to change."""
    controls = {
        control["key"]: control
        for control in lab.controls()
        if control["kind"] == "action" or lab.settings[control["key"]].linked
    }
    others = {key: it for key, it in lab.settings.items() if it.linked or it.place != "hidden"} | lab.actions
    return [*controls.values()] + [
        {"kind": "", "key": key, "label": it.label, "help": it.help, "place": it.place}
        for key, it in others.items()
        if key not in controls
    ]
