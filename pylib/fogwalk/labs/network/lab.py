"""The open playground: any small network, on generated points or on the learner's own table."""

from collections.abc import Sequence
from typing import Any

from fogwalk.labs import Change, Curve, History, Recipe, Series, SettingError, Sheet, Touch, Verdict, action
from fogwalk.labs.settings import Values
from fogwalk.scene import Block, Scene

from . import closer, exports, follow, gestures, new_row, presets, table_forms, verdicts, weight_form
from .challenges import CHALLENGES
from .knobs import NOTHING, Knobs, on_plane
from .learner import Learner
from .parts import picked_part
from .picture import scene
from .presets import preset
from .state import State

CURVES = (Series("loss", "training"), Series("validation_loss", "validation", "held", dashed=True))


class OpenNetwork(Learner):
    id = "network"
    name = "Network"
    title = "Simple units add up to any shape"
    prompt = (
        "Each small square is a unit. Press Play and watch them divide up the work. "
        "Tap one to enlarge it, or + to add another."
    )
    epoch_is = "An epoch is one pass over the training examples. The loss is half the squared error, or cross-entropy."
    challenges = CHALLENGES
    data_files = ("penguins.csv", "house-sales.csv")

    solve_spiral = preset("Solve the spiral", "Two wider layers, trained by Adam.", presets.SPIRAL, "main")
    ten_classes = preset("Ten classes", "Ten clouds, and an output for each.", presets.TEN_CLASSES)
    memorise = preset("Memorise noise", "A large network on a few noisy points.", presets.MEMORISING)
    kill_units = preset("Kill some units", "ReLU units, and steps that are too large.", presets.DYING)
    first_settings = preset("Back to the first settings", "The circle, and a small network.", {})

    @action(
        "Open the test set",
        "Score the network on examples that played no part in training or in your choices. Do it once, at the end.",
        group="Data",
        when=lambda lab: "test" in lab.problem.parts,
    )
    def open_test(self, state: State) -> Change:
        score = self.score_on(state, "test")
        advice = "If you tune the network after seeing this, it stops being a fair test."
        test_set = f"{self.data} {self.data_seed} {self.table.name if self.table else ''}"[: Knobs.looked_at.longest]
        if self.looked_at == test_set or state.test_score is not None:
            advice = "You have looked before, so any choice made since then flatters this score."
        opened = state._replace(test_score=score, tested_at=state.epochs)
        say = f"Test {self.score_name}: {self.show_score(score)}. {advice}"
        return Change({"looked_at": test_set}, state=opened, say=say)

    @action("Clear painted points", "Remove them all.", "main", when=lambda lab: on_plane(lab) and bool(lab.painted))
    def clear_painted(self, state: State) -> Change:
        return Change({"painted": ()})

    @action("Done editing", "Show the whole network's answer again.", "main", when=lambda lab: bool(picked_part(lab)))
    def unpick(self, state: State) -> Change:
        return Change({"picked": NOTHING})

    def verdict(self, state: State, history: History) -> Verdict | None:
        return verdicts.verdict(self, state, history)

    def draw(self, state: State, history: History) -> Scene:
        return scene(self, state, history)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return closer.details(self, state, history)

    def curve(self, state: State, history: History) -> Curve:
        return Curve("½ squared error" if self.design.loss == "squared" else "cross-entropy", CURVES)

    def touch(self, state: State, touch: Touch) -> Change:
        return gestures.touch(self, state, touch)

    def enter(self, state: State, key: str, value: Any) -> Change:
        if key in ("which", "parameter"):
            return weight_form.enter(self, state, key, value)
        if not self.problem.source:
            raise SettingError("There is no table now.")
        enter = new_row.enter if key.startswith("row:") else table_forms.enter
        return enter(self, self.problem.source, key, value)

    def suggest(self, key: str, value: Any) -> Values:
        return follow.follow(self, key, value)

    def recipe(self, state: State) -> Recipe | None:
        return exports.recipe(self, state)

    def predictions(self, state: State) -> Sheet | None:
        return exports.predictions(self, state)

    def controls(self) -> list[dict[str, Any]]:
        """The table's place and the brush come out of the fold while they are in use."""
        in_use = {"table": self.data == "own", "brush": self.brush != "off" or self.data == "blank"}
        controls = super().controls()
        for control in controls:
            if in_use.get(control["key"]):
                control |= {"place": "main", "group": ""}
            if control["key"] == "brush":
                del control["options"][1 + max(len(self.problem.classes), 2) : -1]
        return controls
