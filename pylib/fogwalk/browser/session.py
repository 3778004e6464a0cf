"""The page's one Python object: a message in, a reply out."""

import json
import traceback
from collections.abc import Callable
from importlib import import_module
from time import perf_counter
from typing import TYPE_CHECKING, Any

from fogwalk.labs import Change, Lab, SettingError
from fogwalk.labs.course import FIRST_LAB, chapter_of, lab_class
from fogwalk.runs.link import PAGE_SETTINGS, SPEED, linked_lab, read_link, write_link
from fogwalk.runs.run import Run

from . import frames, wire
from .desk import Desk
from .kept import give_back
from .pace import train_one_tick
from .snapshots import Snapshots
from .wire import Reply

if TYPE_CHECKING:
    from fogwalk.runs.activity import Activity

# These messages go to the module of this package that is the root of a pack, which loads when it is first needed.
PACK_MESSAGES = {
    "files": ("download", "file", "work", "cancel"),
    "activity": ("activity",),
    "builder": ("preview", "review", "reopen", "contents", "package"),
    "code": ("sources", "blank", "coding", "line", "settings"),
    "numbers": ("numbers",),
    "handins": ("evidence", "check", "tabulate"),
}


class PackNeededError(Exception):
    """Raised before any work is done. The page fetches the pack and sends the message again."""


class Session:
    """Each `on_` method takes one kind of message. The other kinds go to the lab's desk, or to a pack."""

    def __init__(self, has_pack: Callable[[str], bool] = lambda name: True) -> None:
        self.has_pack = has_pack
        self.desks: dict[str, Desk] = {}
        self.activity: Activity | None = None
        self.open = FIRST_LAB
        self.page = {key: setting.default for key, setting in PAGE_SETTINGS.items()}
        self.described: Lab[Any] | None = None  # the lab whose controls and link the page has
        self.drawing = 0.0
        self.kept: dict[str, str] = {}  # from before a reload
        self.snapshots = Snapshots(self)

    def handle(self, text: str, content: bytes | None = None) -> tuple[str, bytes]:
        try:
            message = json.loads(text) | ({} if content is None else {"content": content})
            unseen = message.pop("unseen", False)  # no picture is wanted, as when a stroke's next point is waiting
            if about_all := getattr(self.snapshots, f"on_{message['do']}", None):
                del message["do"]
                return wire.encode(about_all(**message))
            reply = self.act(**message)
            started = perf_counter()
            encoded = wire.encode(reply if unseen else self.view(self.desks[reply["lab"]]) | reply)
            self.drawing = perf_counter() - started
        except BaseException as error:  # edited code can raise anything, even SystemExit
            self.described = None
            pack = self._pack_wanted(error)
            return wire.encode({"needs": pack} if pack else self.failed(error))
        return encoded

    def _pack_wanted(self, error: BaseException) -> str | None:
        if isinstance(error, ImportError) and not self.has_pack("library"):
            return "library"
        return str(error) if isinstance(error, PackNeededError) else None

    def failed(self, error: BaseException) -> Reply:
        # A fault of ours: the learner gets a sentence, and the console the rest.
        traceback.print_exception(error)
        problem = f"Something went wrong in this lab ({type(error).__name__}). Reset usually clears it."
        return {"notice": problem, "stop": True}

    def require(self, pack: str) -> None:
        if not self.has_pack(pack):
            raise PackNeededError(pack)
        self.snapshots.packs.add(pack)

    def desk(self, lab_id: str) -> Desk:
        if lab_id not in self.desks:
            # An activity has loaded its own chapters, and refuses any other lab.
            if not self.activity:
                self.require(chapter_of(lab_id).id)
            self.desks[lab_id] = Desk(self.activity.start(lab_id) if self.activity else Run(lab_class(lab_id)))
            give_back(self.desks[lab_id].run, self.kept)
        self.snapshots.touch(self.desks[lab_id].run)
        return self.desks[lab_id]

    def show(self, desk: Desk) -> None:
        self.open, self.described = desk.run.lab.id, None

    def on_show(self, desk: Desk) -> Reply:
        self.show(desk)
        return {}

    def on_open(self, desk: Desk, link: str) -> Reply:
        self.show(desk)
        read = read_link(link, desk.run.rules.settings)
        self.page = dict(read.page)
        problems = [*read.problems, *desk.follow_link(read.values)]
        return {"notice": "Part of this link was left out. " + " ".join(problems) if problems else ""}

    def on_take_back(self, desk: Desk, changed: dict[str, Any]) -> Reply:
        """The lab returns from a workshop, and keeps the settings that it was given there."""
        self.described = None
        desk.run.apply(Change(changed))
        return {}

    def on_speed(self, desk: Desk, value: str) -> Reply:
        self.page[SPEED.key], self.described = SPEED.parse(value), None
        return {}

    def on_play(self, desk: Desk) -> Reply:
        speed = self.page[SPEED.key]
        going = True

        def train() -> bool:
            nonlocal going
            going = desk.train(slowly=speed == "slow")
            return going

        seconds = train_one_tick(speed, train, self.drawing)
        return {"tick": seconds, "stop": not going}

    def act(self, do: str, lab: str = "", **arguments: Any) -> Reply:
        if do == "open" and self.activity:
            arguments["link"] = self.activity.confine(arguments["link"])
        lab = linked_lab(arguments["link"]) if do == "open" else lab
        desk = self.desk(lab)
        passed = desk.passed
        if do not in ("look", "numbers"):
            desk.say = ""
        try:
            reply = self._route(desk, do, arguments)
        except SettingError as error:
            reply, desk.say, self.described = {"stop": True}, str(error), None
        desk.check()
        if not passed and (challenge := desk.keep_pass()):
            reply["passed"] = challenge
        if desk.attempt and do == "predict":
            reply["predicted"] = desk.attempt.challenge.id, desk.attempt.prediction
        return {"lab": lab} | reply

    def _route(self, desk: Desk, do: str, arguments: dict[str, Any]) -> Reply:
        name = f"on_{do}"
        for pack, messages in PACK_MESSAGES.items():
            if do in messages:
                self.require(pack)
                return dict(getattr(import_module(f".{pack}", __package__), name)(self, desk, **arguments))
        if hasattr(self, name):
            return dict(getattr(self, name)(desk, **arguments))
        getattr(desk, name)(**arguments)
        return {}

    def view(self, desk: Desk) -> Reply:
        run = desk.run
        view: Reply = {"summary": frames.summary(run)}
        if run.lab.id == self.open:
            view |= {"frame": desk.frame(), "say": desk.say}
            if run.lab is not self.described:
                link = write_link(run.lab, self.page, run.rules.settings)
                view |= {"controls": run.rules.controls(run.lab), "link": link, **self.page}
                self.described = run.lab
        return view
