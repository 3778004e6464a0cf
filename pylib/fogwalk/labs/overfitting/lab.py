"""A polynomial that grows one degree at a time, from too stiff to memorised."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fogwalk.labs import (
    Change,
    Count,
    Curve,
    History,
    Lab,
    Metrics,
    Number,
    Recipe,
    Rows,
    Seed,
    Series,
    SettingError,
    Sheet,
    Toggle,
    Touch,
    Verdict,
    action,
)
from fogwalk.labs.settings import RowsValue, Values
from fogwalk.models.arrays import Array
from fogwalk.scene import Block, Scene, number

from . import picture, samples, working
from .challenges import CHALLENGES
from .refits import Refits
from .samples import Sample
from .state import State

TOP_DEGREE = 20
MOST_POINTS = 200
MOST_TESTS = 1000
UNEDITED: Values = {"points": (), "emptied": False}


class Fit(NamedTuple):
    coefficients: Array
    training: float
    validation: float


class Overfitting(Lab[State]):
    from fogwalk.models import polynomial

    id = "overfitting"
    name = "Overfitting"
    title = "Learning the pattern, or memorising the points?"
    prompt = (
        "Each press of Train lets the curve bend more. It learns from the solid points, "
        "and the hollow ones check it. Then drag a solid one."
    )
    epoch_is = "The fit is solved at once, so a press adds one degree. The loss is the error on the training points."
    epoch_word = "press"  # not the degree, which stops at the top and can be turned back
    challenges = CHALLENGES
    test_record = "tested"

    count = Count(
        "Points",
        12,
        1,
        MOST_POINTS,
        "How many training points the curve is fitted to.",
        log=True,
        effect="live",
        place="main",
    )
    noise = Number(
        "Noise",
        0.25,
        0,
        0.6,
        "How far points typically stray from the true curve.",
        step=0.01,
        effect="live",
        place="main",
    )
    ridge = Number(
        "Ridge penalty",
        0,
        0,
        0.1,
        "The price of large coefficients. 0 is no penalty.",
        step=0.001,
        effect="live",
        place="main",
    )
    data_seed = Seed("New data", "Other points from the same true curve.", effect="live", place="main")
    refits = Toggle("Fifty refits", False, "Overlay fits to fifty noisy samples.", effect="view", place="hidden")
    points = Rows(
        "Edited points",
        (),
        ((-1, 1), (-picture.REACH, picture.REACH)),
        MOST_POINTS,
        "x and y, in place of the generated training points.",
        effect="live",
    )
    emptied = Toggle("No points", False, "Every training point has been removed.", place="hidden", effect="live")
    # A setting and not part of the state, because neither Reset nor rewinding can seal it again.
    tested = Rows(
        "Test result",
        (),
        ((0, data_seed.high), (0, TOP_DEGREE), (0, 1e100)),
        MOST_TESTS,
        "For each test set that has been opened: the data seed, the degree tested, and its error.",
        effect="view",
        linked=False,
    )

    @cached_property
    def training(self) -> Sample:
        if self.points or self.emptied:
            return Sample(*np.array(self.points).reshape(-1, 2).T)
        return samples.training(self.data_seed, self.count, self.noise)

    @cached_property
    def validation(self) -> Sample:
        return samples.held_out(self.data_seed, samples.VALIDATION, self.noise)

    @cached_property
    def test_result(self) -> tuple[int, float] | None:
        """The degree that this data's test set was opened for, and its error."""
        return next(((int(degree), error) for seed, degree, error in self.tested if seed == self.data_seed), None)

    @cached_property
    def top(self) -> int:
        return self.polynomial.highest_degree(self.training.x, TOP_DEGREE)

    @cached_property
    def refitted(self) -> Refits:
        return Refits(self)

    @cached_property
    def _fits(self) -> dict[int, Fit]:
        return {}

    def fit(self, degree: int) -> Fit:
        if degree not in self._fits:
            self._solve(degree)
        return self._fits[degree]

    def _solve(self, degree: int) -> None:
        coefficients = self.polynomial.fit(*self.training, degree, self.ridge)
        errors = (self.error(coefficients, sample) for sample in (self.training, self.validation))
        self._fits[degree] = Fit(coefficients, *errors)

    def error(self, coefficients: Array, sample: Sample) -> float:
        return self.polynomial.mean_squared_error(self.polynomial.predict(coefficients, sample.x), sample.y)

    def reached(self, state: State) -> int:
        return min(state.presses, self.top)

    def degree(self, state: State) -> int:
        """Of the curve now shown."""
        return self.reached(state) if state.chosen is None else min(state.chosen, self.reached(state))

    def best_degree(self, state: State) -> int:
        """By validation error, among those reached so far."""
        return min(range(self.reached(state) + 1), key=lambda degree: self.fit(degree).validation)

    def start(self) -> State:
        return State()

    def advance(self, state: State) -> State:
        after = State(state.presses + 1)
        if self.top:
            self._solve(self.reached(after))  # even if it is known: these are the lines that the Code view follows
        return after

    def measure(self, state: State) -> Metrics:
        if not self.top:
            return {}
        fit = self.fit(self.degree(state))
        return {"loss": fit.training, "validation": fit.validation, "reached": self.fit(self.reached(state)).training}

    def verdict(self, state: State, history: History) -> Verdict | None:
        if not self.top:
            message = (
                "Too few points: even a straight line needs two, at different values of x. Tap the plot to add some."
            )
            restore = Change({**UNEDITED, "count": Overfitting.count.default})
            return Verdict("stuck", message, (f"Use {Overfitting.count.default} points", restore), blocks=True)
        if self.degree(state) < self.top:
            return None
        fit, best = self.fit(self.top), self.best_degree(state)
        if self.top == len(self.training.x) - 1 and not self.ridge:
            message = f"Memorised: degree {self.top} passes through all {self.top + 1} points, so it is the last."
        else:
            limit = "this lab goes" if self.top == TOP_DEGREE else "these points allow"
            message = f"Degree {self.top} is as high as {limit}."
        if best == self.top:
            return Verdict(
                "converged", f"{message} Its validation error, {self.show_loss(fit.validation)}, is the lowest."
            )
        message += (
            f" Its validation error is {self.show_loss(fit.validation)}, "
            f"against {self.show_loss(self.fit(best).validation)} at degree {best}."
        )
        return Verdict("converged", message, (f"Show degree {best}", Change(state=state._replace(chosen=best))))

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self, state)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state) if self.top else ()

    def curve(self, state: State, history: History) -> Curve:
        return Curve("MSE", (Series("reached", "training error after each press"),))

    def show_loss(self, loss: float) -> str:
        return number(round(loss, 12))  # an exact fit leaves only rounding

    def recipe(self, state: State) -> Recipe | None:
        if not self.top:
            return None
        x, y = self.training
        return Recipe(
            {"ridge": self.ridge, "x": x, "y": y, "top": self.top, "degree": self.degree(state)},
            setup="coefficients = fit(x, y, degree, ridge)",
            epoch="""
                degree = min(epoch + 1, top)
                coefficients = fit(x, y, degree, ridge)
            """,
            loss="mean_squared_error(predict(coefficients, x), y)",
            plot="""
                grid = np.linspace(-1, 1, 400)
                plt.scatter(x, y)
                plt.plot(grid, predict(coefficients, grid))
                plt.xlabel("x")
                plt.ylabel("y")
            """,
        )

    def predictions(self, state: State) -> Sheet | None:
        if not self.top:
            return None
        coefficients = self.fit(self.degree(state)).coefficients
        rows = [
            (name, *row)
            for name, (x, y) in (("training", self.training), ("validation", self.validation))
            for row in zip(x, y, self.polynomial.predict(coefficients, x), strict=True)
        ]
        return Sheet(("set", "x", "y", "predicted"), rows)

    def suggest(self, key: str, value: object) -> Values:
        return UNEDITED if key in ("count", "noise", "data_seed") else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.panel != "fit":
            return Change(state=state._replace(chosen=min(max(round(touch.x), 0), self.reached(state))))
        rows: RowsValue = tuple(zip(self.training.x.tolist(), self.training.y.tolist(), strict=True))
        point = (touch.x, touch.y)
        if touch.handle:
            rows = (*rows[: touch.item], *([] if touch.gesture == "remove" else [point]), *rows[touch.item + 1 :])
        elif len(rows) < MOST_POINTS:
            rows = (*rows, point)
        else:
            raise SettingError(f"This lab holds up to {MOST_POINTS} training points. Remove one first.")
        return Change({"points": [Overfitting.points.clamp(*row, decimals=3) for row in rows], "emptied": not rows})

    @action(
        "Refit fifty times", "Fit again to fifty samples with fresh noise.", "main", when=lambda lab: not lab.refits
    )
    def show_refits(self, state: State) -> Change:
        return Change({"refits": True})

    @action("Back to one fit", "Hide the fifty refits.", "main", when=lambda lab: lab.refits)
    def hide_refits(self, state: State) -> Change:
        return Change({"refits": False})

    @action("Undo my edits", "Bring back the generated points.", "main", when=lambda lab: lab.points or lab.emptied)
    def restore(self, state: State) -> Change:
        return Change(UNEDITED)

    @action("Open the sealed test set", "Score the curve shown, once, on unseen points.", when=lambda lab: lab.top > 0)
    def open_test(self, state: State) -> Change:
        if self.test_result:
            raise SettingError("This test set has been used, so it is no longer unseen. New data brings a sealed one.")
        degree, test = self.degree(state), samples.held_out(self.data_seed, samples.TEST, self.noise)
        result = (self.data_seed, degree, self.error(self.fit(degree).coefficients, test))
        return Change({"tested": (*self.tested, result)[-MOST_TESTS:]})
