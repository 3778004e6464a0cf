"""A network small enough to show every number: signals go forward, and blame comes back."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from types import ModuleType
from typing import Any

import numpy as np

from fogwalk.labs import (
    Change,
    Choice,
    Count,
    Curve,
    History,
    Lab,
    Metrics,
    Number,
    Recipe,
    Seed,
    Sheet,
    Spotlight,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples
from fogwalk.models.insight import Working
from fogwalk.models.network import Network
from fogwalk.scene import Block, Readout, Scene, percent

from . import diagram, regions, verdicts, working
from .challenges import CHALLENGES
from .state import LINES, UPDATE, State
from .weights import MOST_HIDDEN, Weight, weights_of

POINTS = 100
RATES = {"squared": 0.4, "cross-entropy": 0.1}  # cross-entropy's deltas are at least four times as large


@lru_cache(maxsize=4)
def generated(plane: ModuleType, shape: str, seed: int) -> Examples:
    x, labels = plane.PLANE_SETS[shape].generate(np.random.default_rng(seed), POINTS)
    if shape == "xor":  # a wider gap between the squares lets ten epochs finish the job
        x = 0.8 * (x + np.copysign(1.2, x))
    return Examples(x / 2.8, labels[:, None].astype(float))


class Backprop(Lab[State]):
    from fogwalk.models import network, activations, losses, training, insight, nudge, answers, starts, plane  # noqa: I001

    id = "backprop"
    name = "Backprop"
    title = "Signals flow forward, blame flows back"
    prompt = (
        "Press Step through, under the network, to follow one point there and back. "
        "Tap any wire to see its share of the blame."
    )
    epoch_is = (
        f"An epoch takes each of the {POINTS} points forward and back, with a small step after each. "
        "The loss is the average over them all."
    )
    substep_label = "Step through"
    challenges = CHALLENGES

    data = Choice(
        "Data", {"xor": "XOR", "circle": "Circle", "moons": "Moons"}, "The generated points to sort.", place="main"
    )
    hidden = Count("Hidden units", 4, 1, MOST_HIDDEN, "Each one draws a line across the plane.", place="main")
    lr = Number(
        "Learning rate", RATES["squared"], 0.001, 10, "How far each weight moves for a given gradient.",
        log=True, effect="live", place="main",
    )  # fmt: skip
    activation = Choice("Activation", {"tanh": "tanh", "linear": "None"}, "The bend in each hidden unit.")
    kind = Choice("Loss", {"squared": "Squared", "cross-entropy": "Cross-entropy"}, "How a miss is scored.", key="loss")
    first_weights = Choice(
        "Starting weights", {"xavier": "Random", "zero": "Zero", "large": "Large"},
        "Small random numbers, all zero, or large random numbers.", key="start",
    )  # fmt: skip
    weight = Choice(
        "Weight to explain", {"none": "none"} | {key: it.name for key, it in weights_of(MOST_HIDDEN).items()},
        "Shows the chain of factors that makes its gradient.", effect="view",
    )  # fmt: skip
    point = Count("Point to follow", 1, 1, POINTS, "The example whose numbers the network shows.", effect="view")
    data_seed = Seed("New data", "Generate other points.", place="main")
    weight_seed = Seed("New weights", "Start from other random weights.", default=3, place="main")
    order_seed = Seed("New order", "Take the points in another order.")

    @cached_property
    def design(self) -> Network:
        return Network((2, self.hidden, 1), self.activation, "sigmoid", self.kind)

    @property
    def examples(self) -> Examples:
        return generated(self.plane, self.data, self.data_seed)

    @cached_property
    def followed(self) -> Examples:
        row = slice(self.point - 1, self.point)
        return Examples(self.examples.inputs[row], self.examples.targets[row])

    @property
    def picked(self) -> Weight | None:
        return weights_of(self.hidden).get(self.weight)

    def work_out(self, state: State) -> Working:
        """The followed point's trip there and back."""
        return self.insight.backpropagate(self.design, state.parameters, self.followed)

    def misses(self, state: State) -> Array:
        """How far the output is from the target, for each point."""
        inputs, targets, _ = self.examples
        return np.ravel(np.abs(self.answers.predict(self.design, state.parameters, inputs) - targets))

    def start(self) -> State:
        rng = np.random.default_rng([self.weight_seed, 1])
        parameters = self.starts.starting_parameters(self.design, rng, self.first_weights)
        return State(parameters, parameters)

    def advance(self, state: State) -> State:
        rng = np.random.default_rng([self.order_seed, 2, state.epoch])
        parameters, _ = self.training.train_epoch(
            self.design, state.parameters, np.zeros(0), self.examples, self.lr, 1, rng
        )
        return State(parameters, state.parameters, state.epoch + 1)

    def substep(self, state: State) -> tuple[State, bool]:
        stage = state.stage % UPDATE + 1
        return (self.advance(state) if stage == UPDATE else state)._replace(stage=stage), stage == UPDATE

    def spotlight(self, state: State) -> Spotlight | None:
        if state.stage == UPDATE:
            last = state._replace(parameters=state.before, epoch=state.epoch - 1)
            return Spotlight("training", "parameters[...] = ", lambda: self.advance(last))
        if state.stage not in LINES:
            return None
        text, time = LINES[state.stage]
        return Spotlight("network", text, lambda: self.work_out(state), time)

    def measure(self, state: State) -> Metrics:
        outputs, loss = self.answers.predict_with_loss(self.design, state.parameters, self.examples)
        right = (outputs >= 0.5) == self.examples.targets
        return {"loss": loss, "accuracy": right.mean(), "largest": np.abs(state.parameters).max()}

    def verdict(self, state: State, history: History) -> Verdict | None:
        return verdicts.verdict(self, history, RATES[self.kind])

    def draw(self, state: State, history: History) -> Scene:
        work = self.work_out(state)
        readouts = [
            Readout("right", percent(history[-1].metrics["accuracy"])),
            Readout("parameters", str(len(state.parameters)), "model"),
        ]
        # On a phone the panels stack, and the network must be the one next to its working and its button.
        stage = [regions.panel(self, state), diagram.panel(self, state, work)]
        return Scene(stage, readouts, working.below(self, state, work))

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        return Curve("half squared error" if self.kind == "squared" else "cross-entropy")

    def suggest(self, key: str, value: Any) -> Values:
        if key == "hidden" and self.weight not in weights_of(value):
            return {"weight": "none"}
        return {"lr": RATES[value]} if key == "loss" else {}

    def controls(self) -> list[dict[str, Any]]:
        """The list of weights offers only those that this network has."""
        controls = super().controls()
        offered = {"none", *weights_of(self.hidden)}
        choice = next(control for control in controls if control["key"] == "weight")
        choice["options"] = [option for option in choice["options"] if option[0] in offered]
        choice["value"] = self.weight if self.picked else "none"
        return controls

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.panel == diagram.ID:
            key = diagram.weight_at(self.hidden, touch.x, touch.y)
            return Change({"weight": "none" if key == self.weight else key})
        distances = np.hypot(*(self.examples.inputs - (touch.x, touch.y)).T)
        return Change({"point": int(distances.argmin()) + 1})

    @action("Follow the worst miss", "Show the point that the network gets most wrong.")
    def follow_worst(self, state: State) -> Change:
        return Change({"point": int(self.misses(state).argmax()) + 1})

    def recipe(self, state: State) -> Recipe:
        return Recipe(
            {
                "rate": self.lr, "order_seed": self.order_seed, "x": self.examples.inputs,
                "targets": self.examples.targets, "parameters": state.parameters,
            },
            setup=f"network = {self.design!r}\nexamples = Examples(x, targets)",
            epoch="""
                rng = np.random.default_rng([order_seed, 2, epoch])
                parameters, _ = train_epoch(network, parameters, np.zeros(0), examples, rate, 1, rng)
            """,
            loss="mean_loss(network, parameters, examples)",
            plot="""
                across, up = np.meshgrid(np.linspace(-2, 2, 80), np.linspace(-2, 2, 80))
                outputs = predict(network, parameters, np.column_stack([across.ravel(), up.ravel()]))
                plt.contourf(across, up, outputs.reshape(across.shape), cmap="RdBu", alpha=0.4)
                plt.scatter(*x.T, c=targets, cmap="RdBu")
                plt.xlabel("x1")
                plt.ylabel("x2")
            """,
        )  # fmt: skip

    def predictions(self, state: State) -> Sheet:
        inputs, targets, _ = self.examples
        outputs = self.answers.predict(self.design, state.parameters, inputs)
        return Sheet(("x1", "x2", "target (1 is blue)", "output"), np.hstack([inputs, targets, outputs]).tolist())
