"""One lab as the learner has it: the run, the challenge in hand, and what each message does to them."""

from typing import TYPE_CHECKING, Any

from fogwalk.labs import Change, History, Lab, SettingError, Touch
from fogwalk.labs.settings import Values
from fogwalk.runs import curve
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.rules import refusal
from fogwalk.runs.run import Run, quietly

from . import frames

if TYPE_CHECKING:
    from fogwalk.runs.code.walk import Walk

    from .upload import Upload

PREDICT_FIRST = "Make your prediction first, or leave the challenge. This lab waits until then."


class Desk:
    """Each `on_` method takes one kind of message."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.attempt: Attempt | None = None
        self.passes: dict[str, tuple[Lab[Any], Any, History]] = {}  # the run as each challenge was passed
        self.upload: Upload | None = None
        self.walk: Walk | None = None  # while the Code view is open
        self.closer = False
        self.say = ""

    @property
    def predicting(self) -> bool:
        return self.attempt is not None and self.attempt.prediction is None

    @property
    def passed(self) -> bool:
        return self.attempt is not None and self.attempt.passed

    def check(self) -> None:
        if self.attempt:
            self.attempt.check()

    def train(self, slowly: bool = False) -> bool:
        """Train once, and say whether Play should go on: it stops wherever there is something new to read."""
        if self.must_wait():
            return False
        run = self.run
        status, passed = run.status, self.passed
        (run.substep if slowly else run.step)()
        self.check()
        return (
            run.status in ("ready", status) and run.status != "diverged" and not run.blocked and passed == self.passed
        )

    def keep_pass(self) -> str | None:
        """If the challenge in hand is passed, keep the run for a hand-in and give the challenge's id."""
        if not (self.attempt and self.passed):
            return None
        self.passes[self.attempt.challenge.id] = self.run.lab, self.run.state, self.run.history
        return self.attempt.challenge.id

    def follow_link(self, linked: Values) -> list[str]:
        """Take a link's settings, and say why any were left out."""
        run = self.run
        locked = run.rules.broken_by(run.lab, linked)
        problems = [refusal(run.lab, locked)] if locked else []
        values = {key: value for key, value in linked.items() if key not in locked}
        if any(run.values[key] != value for key, value in values.items()):
            self.attempt = None
            try:
                run.apply(Change(values))
            except SettingError as error:
                problems.append(str(error))
        return problems

    def frame(self) -> dict[str, Any]:
        tasks = {"upload": self.upload and self.upload.describe(), "stop": self.walk and self.walk.stop(self.run)}
        return frames.frame(self.run, self.attempt, self.closer) | tasks

    def on_step(self) -> None:
        self.train()

    def on_substep(self) -> None:
        self.train(slowly=True)

    def on_reach(self, epoch: int) -> None:
        """Train again what Play had trained in a Python that has died."""
        while self.run.epoch < epoch and self.train():
            pass

    def on_reset(self) -> None:
        self.run.reset()

    def on_set(self, key: str, value: Any) -> None:
        if not self.must_wait():
            self.run.turn(key, value)

    @quietly
    def on_press(self, key: str) -> None:
        lab = self.run.lab
        if self.run.rules.fixes(key):
            raise SettingError(refusal(lab, [key]))
        # A quick second press can arrive after the button has gone.
        if not self.must_wait() and lab.actions[key].when(lab):
            self._apply(lab.actions[key].method(lab, self.run.state))

    @quietly
    def on_enter(self, key: str, value: Any) -> None:
        if not self.must_wait():
            self._apply(self.run.lab.enter(self.run.state, key, value))

    @quietly
    def on_touch(self, **gesture: Any) -> None:
        touch = Touch(**gesture)
        if touch.panel == curve.PANEL_ID:
            self.run.rewind(touch.x)
        elif touch.gesture in ("hover", "leave") or not self.must_wait():
            self._apply(self.run.lab.touch(self.run.state, touch))

    def on_rewind(self, epoch: int) -> None:
        self.run.rewind(epoch)

    def on_way_back(self) -> None:
        if (verdict := self.run.verdict) and verdict.way_back:
            self._apply(verdict.way_back[1])

    def on_pin(self) -> None:
        if self.run.pinned:
            self.run.pinned = None
        else:
            self.run.pin()
            self.say = "Pinned. Press Reset, change something and train: this curve stays, to compare."

    def on_closer(self, open: bool) -> None:
        self.closer = open

    def on_challenge(self, id: str | None) -> None:
        chosen = [challenge for challenge in self.run.lab.challenges if challenge.id == id]
        self.attempt = Attempt(self.run, chosen[0]) if chosen else None

    def on_predict(self, option: int) -> None:
        if self.attempt and self.predicting:
            self.attempt.predict(option)

    def on_retry(self) -> None:
        if self.attempt:
            self.attempt.load()

    def on_look(self) -> None:
        """Nothing changes; the page only wants the reply."""

    def _apply(self, change: Change) -> None:
        self.run.apply(change)
        self.say = change.say

    def must_wait(self) -> bool:
        if self.predicting:
            self.say = PREDICT_FIRST
        return self.predicting
