"""Real handwriting, from nothing but pixels."""

from collections.abc import Sequence
from functools import cached_property
from math import dist, log
from typing import Any

import numpy as np

from fogwalk.data.strokes import to_pixels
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
    Rows,
    Seed,
    Series,
    SettingError,
    Sheet,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.models.network import Signals
from fogwalk.scene import Block, Readout, Scene, number, percent

from . import race, reading, slices, units, working
from .challenges import CHALLENGES, CROSS
from .deal import HALF_INK, HELD_OUT, Deal, deal
from .state import DESIGN, UNITS, State

BATCH = 32
DECAY = 0.002  # also fades the random start away, so that what is left in the tiles was learned
SHORTEST_MOVE = 0.015  # of the pad's width
SETTLED_AFTER = 30
GUESSING = log(10)  # the loss of giving every digit a tenth


def _in_view(view: str) -> Any:
    return lambda lab: lab.view == view


class Digits(Lab[State]):
    from fogwalk.models import network, training, probes, insight, nudge, answers, starts  # noqa: I001

    id = "digits"
    name = "Digits"
    title = "From raw pixels to reading handwriting"
    prompt = "Train a few epochs and watch the static turn into strokes. Then draw a digit on the pad."
    epoch_is = f"An epoch is one pass over the training digits, {BATCH} at a time. The loss is their cross-entropy."
    challenges = CHALLENGES
    data_files = ("digits.csv",)

    view = Choice(
        "Experiment", {"read": "Draw", "silence": "Silence", "slice": "Slice"},
        "Draw a digit, silence hidden units, or cut a slice through the loss.", effect="view", place="main",
    )  # fmt: skip
    lr = Number("Learning rate", 0.05, 0.001, 3, "How far each step goes.", log=True, effect="live", place="main")
    silence = Count(
        "Units silenced", 0, 0, UNITS, "Switches off this many, picked at random. Training still uses them all.",
        effect="view", place="main", when=_in_view("silence"),
    )  # fmt: skip
    tapped = Rows("Tapped units", (), ((0, UNITS - 1),), UNITS, "Units switched on or off by a tap.", effect="view")
    dropout = Number(
        "Dropout",
        0.2,
        0,
        0.8,
        "The share of hidden units that sit out for each training digit.",
        step=0.05,
        effect="live",
    )
    strokes = Rows(
        "Drawing", (), ((0, 1), (0, reading.PAD_HEIGHT), (0, 1)), 500, "Across, down, and 1 where a stroke starts.",
        effect="view", linked=False,
    )  # fmt: skip
    example = Count(
        "Validation digit", 1, 1, HELD_OUT, "The one shown while the pad is empty.", effect="view", place="hidden"
    )
    slice_seed = Seed(
        "New slice", "Cut in other random directions.", effect="view", place="main", when=_in_view("slice")
    )
    data_seed = Seed("New data", "Deal the training and validation digits afresh.")
    weight_seed = Seed("New weights", "Start from other random weights.")
    order_seed = Seed("New order", "Take the digits in another order.")

    @property
    def data(self) -> Deal:
        return deal(self.data_seed)

    @cached_property
    def pixels(self) -> Array:
        """What the network is shown: the drawing, or else a digit that it has not trained on."""
        if self.strokes:
            return to_pixels(np.array(self.strokes))
        return self.data.pixels_of(self.data.validation.inputs[self.example - 1])

    @cached_property
    def silenced(self) -> Array:
        """True for each unit that the slider or a tap has switched off."""
        off = np.zeros(UNITS, bool)
        off[units.random_order()[: self.silence]] = True
        off[[int(unit) for (unit,) in self.tapped]] ^= True
        return off

    def read(self, state: State) -> Signals:
        layers = self.network.layers_of(DESIGN, state.parameters)
        return self.network.forward(DESIGN, layers, self.data.inputs_of(self.pixels)[None])

    def validation_answers(self, state: State) -> tuple[Array, Array]:
        """The right answers, and the network's."""
        inputs, targets, _ = self.data.validation
        return targets.argmax(axis=1), self.answers.predict(DESIGN, state.parameters, inputs).argmax(axis=1)

    def start(self) -> State:
        parameters = self.starts.starting_parameters(DESIGN, np.random.default_rng([self.weight_seed, 1]), "small")
        return State(parameters, np.zeros_like(parameters))

    def advance(self, state: State) -> State:
        rng = np.random.default_rng([self.order_seed, 2, state.epoch])
        parameters, velocity = self.training.train_epoch(
            DESIGN, state.parameters, state.velocity, self.data.train, self.lr, BATCH, rng,
            optimiser="momentum", penalty="l2", strength=DECAY, dropout=self.dropout,
        )  # fmt: skip
        return State(parameters, velocity, state.epoch + 1)

    def measure(self, state: State) -> Metrics:
        chances, validation = self.answers.predict_with_loss(DESIGN, state.parameters, self.data.validation)
        return {
            "loss": self.answers.mean_loss(DESIGN, state.parameters, self.data.train),
            "validation": validation,
            "accuracy": np.mean(chances.argmax(axis=1) == self.data.validation.targets.argmax(axis=1)),
        }

    def verdict(self, state: State, history: History) -> Verdict | None:
        epoch, now = history[-1]
        usual, score = Digits.lr.default, percent(now["accuracy"])
        again = (f"Start again at {number(usual)}", Change({"lr": usual}, restart=True))
        if now["loss"] > 2 * GUESSING:
            message = "Diverged: the steps are so large that the loss is now far worse than blind guessing."
            return Verdict("diverged", message, again)
        if epoch >= 5 and now["accuracy"] < 0.7 and self.lr > 2 * usual:
            return Verdict(
                "stuck", f"Stuck at {score}. Each step is so large that it wrecks what the last one built.", again
            )
        if epoch >= SETTLED_AFTER and now["loss"] < 0.1:
            return Verdict("converged", f"Settled: it reads {score} of {HELD_OUT} digits that it never trained on.")
        return None

    def draw(self, state: State, history: History) -> Scene:
        if self.view == "slice":
            stage = slices.panels(self, state)
        elif self.view == "silence":
            stage = [units.tiles(self, state), units.fading(self, state)]
        else:
            signals = self.read(state)
            stage = [
                units.tiles(self, state, signals.activations[0][0]),
                reading.pad(self),
                reading.answer(self, signals),
            ]
        readouts = [Readout("validation accuracy", percent(history[-1].metrics["accuracy"], 1), "held")]
        return Scene(stage, readouts, [race.report(race.Timing(*state.timing))] if state.timing else [])

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        return Curve(
            "cross-entropy", (Series("loss", "training"), Series("validation", "validation", "held", True)), log=True
        )

    def suggest(self, key: str, value: Any) -> Values:
        return {"tapped": ()} if key == "silence" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.panel == reading.PAD:
            return self._with_point(touch)
        if touch.panel == units.FADING:
            return Change({"silence": min(max(round(touch.x), 0), UNITS), "tapped": ()})
        tapped = {int(unit) for (unit,) in self.tapped} ^ {units.unit_at(touch.x, touch.y)}
        return Change({"view": "silence", "tapped": [(unit,) for unit in sorted(tapped)]})

    def _with_point(self, touch: Touch) -> Change:
        starts = touch.first or not self.strokes
        point = Digits.strokes.clamp(touch.x, touch.y, starts, decimals=3)
        if not starts and dist(point[:2], self.strokes[-1][:2]) < SHORTEST_MOVE:
            return Change()
        if len(self.strokes) == Digits.strokes.most:
            raise SettingError("The pad is full. Press Clear to start another drawing.")
        return Change({"strokes": (*self.strokes, point)})

    @action("Clear", "Wipe the pad.", "main", when=_in_view("read"))
    def clear(self, state: State) -> Change:
        return Change({"strokes": ()})

    @action("Another digit", "Wipe the pad and show the next validation digit.", "main", when=_in_view("read"))
    def next_digit(self, state: State) -> Change:
        return Change({"strokes": (), "example": self.example % HELD_OUT + 1})

    @action("Draw an X", "Put something that is no digit on the pad.", "main", when=_in_view("read"))
    def draw_cross(self, state: State) -> Change:
        return Change({"strokes": CROSS})

    @action("Time the gradient", "Race backpropagation against nudging each weight.", "main")
    def time_gradient(self, state: State) -> Change:
        return Change(state=state._replace(timing=tuple(race.run(self, state))))

    def recipe(self, state: State) -> Recipe:
        inputs, targets, _ = self.data.train
        return Recipe(
            {
                "rate": self.lr, "dropout": self.dropout, "order_seed": self.order_seed,
                "pixels": self.data.pixels_of(inputs).round().astype(int), "labels": targets.argmax(axis=1),
                "parameters": state.parameters, "velocity": state.velocity,
            },
            setup=f"""
                # The digits are from Alpaydin and Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0.
                network = {DESIGN!r}
                examples = Examples((pixels - pixels.mean(axis=0)) / {HALF_INK}, class_targets(network, labels))
            """,
            epoch=f"""
                rng = np.random.default_rng([order_seed, 2, epoch])
                parameters, velocity = train_epoch(
                    network, parameters, velocity, examples, rate, {BATCH}, rng,
                    optimiser="momentum", penalty="l2", strength={DECAY}, dropout=dropout,
                )
            """,
            loss="mean_loss(network, parameters, examples)",
            plot="""
                for unit, weights in enumerate(layers_of(network, parameters)[0].weights.T):
                    plt.subplot(6, 8, unit + 1).set_axis_off()
                    plt.imshow(weights.reshape(8, 8), cmap="RdBu", norm=plt.matplotlib.colors.CenteredNorm())
            """,
        )  # fmt: skip

    def predictions(self, state: State) -> Sheet:
        truth, guesses = self.validation_answers(state)
        rows = zip(range(1, HELD_OUT + 1), truth.tolist(), guesses.tolist(), strict=True)
        return Sheet(("validation digit", "label", "read as"), rows)
