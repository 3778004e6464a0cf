"""The page's one Python object: a message in, a reply out."""

import json
from collections.abc import Callable
from time import perf_counter
from typing import Any

from fogwalk.labs import Change, Lab, SettingError
from fogwalk.labs.course import FIRST_LAB, chapter_of, lab_class
from fogwalk.runs.link import PAGE_SETTINGS, SPEED, linked_lab, read_link, write_link

from . import frames, wire
from .desk import Desk
from .pace import train_one_tick


class PackNeededError(Exception):
    """Raised before any work is done. The page fetches the pack and sends the message again."""


class Session:
    def __init__(self, has_pack: Callable[[str], bool] = lambda name: True) -> None:
        self.has_pack = has_pack
        self.desks: dict[str, Desk] = {}
        self.open = FIRST_LAB
        self.page = {key: setting.default for key, setting in PAGE_SETTINGS.items()}
        self.described: Lab[Any] | None = None  # the lab whose controls and link the page has
        self.drawing = 0.0

    def handle(self, text: str) -> tuple[str, bytes]:
        try:
            message = json.loads(text)
            unseen = message.pop("unseen", False)  # the next point of a stroke is already waiting
            reply = self._act(**message)
            started = perf_counter()
            encoded = wire.encode(reply if unseen else reply | self._view(self.desks[reply["lab"]]))
            self.drawing = perf_counter() - started
        except PackNeededError as needed:
            return wire.encode({"needs": str(needed)})
        except Exception as error:  # a fault of ours: the learner gets a sentence, and the console the rest
            import traceback

            traceback.print_exc()
            self.described = None
            problem = f"Something went wrong in this lab ({type(error).__name__}). Reset usually clears it."
            return wire.encode({"notice": problem, "stop": True})
        return encoded

    def require(self, pack: str) -> None:
        if not self.has_pack(pack):
            raise PackNeededError(pack)

    def desk(self, lab_id: str) -> Desk:
        if lab_id not in self.desks:
            self.require(chapter_of(lab_id).id)
            self.desks[lab_id] = Desk(lab_class(lab_id))
        return self.desks[lab_id]

    def _act(self, do: str, lab: str = "", **arguments: Any) -> dict[str, Any]:
        lab = linked_lab(arguments["link"]) if do == "open" else lab
        desk = self.desk(lab)
        desk.say, passed = "", desk.passed
        reply: dict[str, Any] = {"lab": lab}
        try:
            if do in ("open", "show"):
                self.open, self.described = lab, None
                reply |= self._follow(desk, **arguments) if do == "open" else {}
            elif do == "speed":
                self.page[SPEED.key], self.described = SPEED.parse(arguments["value"]), None
            elif do == "play":
                reply |= self._play(desk)
            else:
                getattr(desk, f"on_{do}")(**arguments)
        except SettingError as error:
            desk.say, self.described = str(error), None
        desk.check()
        if desk.attempt and desk.passed and not passed:
            reply["passed"] = desk.attempt.challenge.id
        return reply

    def _follow(self, desk: Desk, link: str) -> dict[str, Any]:
        read = read_link(link)
        self.page = dict(read.page)
        if any(desk.run.values[key] != value for key, value in read.values.items()):
            desk.attempt = None
            desk.run.apply(Change(read.values))
        return {"notice": "Part of this link was left out. " + " ".join(read.problems) if read.problems else ""}

    def _play(self, desk: Desk) -> dict[str, Any]:
        speed = self.page[SPEED.key]
        going = True

        def train() -> bool:
            nonlocal going
            going = desk.train(slowly=speed == "slow")
            return going

        seconds = train_one_tick(speed, train, self.drawing)
        return {"tick": seconds, "stop": not going}

    def _view(self, desk: Desk) -> dict[str, Any]:
        run = desk.run
        view: dict[str, Any] = {"summary": frames.summary(run)}
        if run.lab.id == self.open:
            view |= {"frame": frames.frame(run, desk.attempt, desk.closer), "say": desk.say}
            if run.lab is not self.described:
                view |= {"controls": run.lab.controls(), "link": write_link(run.lab, self.page), **self.page}
                self.described = run.lab
        return view
