"""The session of a worker that runs edited code. The page's own worker never makes one."""

from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from time import perf_counter
from typing import Any

from fogwalk.labs import Change, SettingError
from fogwalk.runs.code.exercises import mark
from fogwalk.runs.code.problems import explain
from fogwalk.runs.code.review import HeldOutput, review
from fogwalk.runs.run import Run

from .code import exercise_named
from .desk import Desk
from .session import Session
from .wire import Reply

EPOCHS_OF_PATIENCE = 30  # a review and the original's own epoch fit within this


class EditedDesk(Desk):
    def on_challenge(self, id: str | None) -> None:
        if id:
            raise SettingError("Challenges use the original code. Press Restore in the Code view first.")

    def check(self) -> None:
        """Bring a run of the original code to this one's settings and epoch, for the curve to show."""
        run = self.run
        original = run.original = run.original or Run(type(run.lab), run.values)
        if original.epoch > run.epoch:
            original.rewind(run.epoch)
        original.apply(Change(run.values, restart=original.epoch > run.epoch))
        original.step(run.epoch - original.epoch)


class WorkshopSession(Session):
    sources: Mapping[str, str] = {}
    prepared: Run
    told: Mapping[str, Any] = {}
    printed = ""

    def on_prepare(self, desk: Desk, settings: dict[str, Any], page: dict[str, Any]) -> Reply:
        self.page = page
        self.prepared = Run(type(desk.run.lab), settings)
        self.told = self.prepared.values
        started = perf_counter()
        self.prepared.step()
        return {"patience": EPOCHS_OF_PATIENCE * (perf_counter() - started)}

    def on_run(self, desk: Desk, sources: dict[str, str], exercise: str | None) -> Reply:
        self.sources = sources
        run, problems = review(type(desk.run.lab), self.prepared.values, sources)
        if any(problem.blocking and "import" in problem.text for problem in problems):
            self.require("library")  # `from package import module` fails without naming a missing module
        news: dict[str, Any] = {"problems": problems, "running": run is not None}
        if exercise:
            marked = mark(exercise_named(desk, exercise), sources)
            # A problem is shown anyway, and need not be said twice.
            news["mark"] = marked._replace(text="") if any(each.text in marked.text for each in problems) else marked
        if run:
            run.pinned, run.rules = desk.run.pinned, desk.run.rules
            self.desks[run.lab.id] = EditedDesk(run)
            self.desks[run.lab.id].check()
            self.show(self.desks[run.lab.id])
        return {"code": news}

    def on_mark(self, desk: Desk, exercise: str, source: str) -> Reply:
        """An answer from a hand-in."""
        chosen = exercise_named(desk, exercise)
        self.sources = {chosen.model: source}
        marked = mark(chosen, self.sources)
        if not marked.passed and "import" in marked.text:
            self.require("library")
        return {"code": {"mark": marked}}

    def act(self, do: str, lab: str = "", **arguments: Any) -> Reply:
        # Drawing calls the models too, and what they print then would bury what training printed.
        printed = HeldOutput()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                reply = super().act(do, lab, **arguments)
        finally:
            self.printed = printed.getvalue()
        return reply | {"code": reply.get("code", {}) | {"printed": self.printed}}

    def view(self, desk: Desk) -> Reply:
        """The page is told of each setting as it changes, because a workshop may be ended at any moment."""
        run = desk.run
        keys = [key for key, before in self.told.items() if run.values[key] != before]
        with redirect_stdout(HeldOutput()):
            view = super().view(desk)
        self.told = run.values
        return view | {"changed": {key: run.lab.settings[key].to_json(run.values[key]) for key in keys}}

    def failed(self, error: BaseException) -> Reply:
        return {"code": {"problems": [explain(error, self.sources)], "printed": self.printed}, "stop": True}
