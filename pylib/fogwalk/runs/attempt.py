"""One try at a challenge, from the prediction to the explanation."""

from collections.abc import Mapping

from fogwalk.labs import Challenge, Change, Enter, Press, Touch, Train
from fogwalk.labs.challenge import Move

from .run import Run, quietly


class Attempt:
    def __init__(self, run: Run, challenge: Challenge) -> None:
        self.run, self.challenge = run, challenge
        self.prediction: int | None = None
        self.explanation: str | None = None
        self.load()

    @property
    def passed(self) -> bool:
        return self.explanation is not None

    def load(self) -> None:
        """Go to the challenge's own settings at epoch 0. The learner's own material is left alone."""
        lab = self.run.lab
        defaults = {key: setting.default for key, setting in lab.settings.items() if setting.linked}
        self.run.apply(Change({**defaults, **self.challenge.settings}, restart=True))
        self.given = self.run.values
        self.strayed: list[str] = []

    def predict(self, option: int) -> None:
        # Loading again means that only what follows the prediction counts.
        self.load()
        self.prediction = option

    @quietly
    def check(self) -> None:
        if self.prediction is None or self.passed:
            return
        run = self.run
        off = [
            setting.label
            for key, setting in run.lab.settings.items()
            if setting.effect != "view" and key not in self.challenge.free and run.values[key] != self.given[key]
        ]
        # Turning a control back does not undo the epochs trained with it, so that takes a new start.
        self.strayed = off or (self.strayed if run.epoch else [])
        if not self.strayed:
            self.explanation = self.challenge.check(run.lab, run.state, run.history)

    def follow(self, move: Move) -> None:
        """Make one move of the challenge's intended route."""
        run = self.run
        match move:
            case Train(epochs):
                for _ in range(epochs):
                    if not self.passed:
                        run.step()
                        self.check()
            case Press(action):
                run.apply(run.lab.actions[action].method(run.lab, run.state))
            case Enter(key, value):
                run.apply(run.lab.enter(run.state, key, value))
            case Touch():
                run.apply(run.lab.touch(run.state, move))
            case Mapping():
                for key, value in move.items():
                    run.turn(key, value)
        self.check()
