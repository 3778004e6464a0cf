"""Linear regression on real sales: how many to read for each step, and how to write their features down."""

from collections.abc import Sequence
from functools import cached_property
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
    Series,
    Sheet,
    Touch,
    Verdict,
)  # fmt: skip
from fogwalk.labs.settings import Values
from fogwalk.models.arrays import Array
from fogwalk.scene import Block, Line, Scene, number, plural
from fogwalk.scene.axes import round_up

from . import maps, matching, postcodes, working
from .challenges import CHALLENGES
from .sales import SALES, valley
from .state import FIRST_FOOTPRINTS, LAST_FOOTPRINTS, State, Walker

NEAR = 1.01  # times the lowest loss: arrived
LOST = 1000  # times the lowest loss: off the map
MILLIONTH = 1e-6
EXPERIMENTS = {
    "race": "Race three batch sizes",
    "scaling": "Ravine or bowl",
    "postcode": "Add the postcode",
    "curves": "Match the loss curves",
}
GOOD_RATES = {"race": 0.05, "scaling": 0.6, "postcode": 0.05, "curves": 0.1}


def _guess(letter: str) -> Choice:
    options = {matching.UNPLACED: "not chosen", **{rate: rate for rate in matching.RATES}}
    return Choice(
        f"Curve {letter}", options, "The learning rate that you think made this curve.",
        effect="view", group="Your answers", when=lambda lab: lab.experiment == "curves",
    )  # fmt: skip


class Batches(Lab[State]):
    from fogwalk.models import batches, answers  # isort: skip

    id = "batches"
    name = "Batches"
    title = "How to feed a model real data"
    prompt = (
        "Train to race three walkers downhill. One reads a single house sale for each step, one a small batch, "
        "and one every sale."
    )
    epoch_is = "An epoch reads all 256 sales once. The loss is half the mean squared error, with prices in $1,000."
    challenges = CHALLENGES
    data_files = ("house-sales.csv",)

    experiment = Choice("Experiment", EXPERIMENTS, "Four questions about the same sales.", place="main")
    batch_size = Count(
        "Batch size", 32, 1, SALES, "How many sales the mini-batch walker reads for each step.",
        log=True, key="batch", effect="live", place="main", when=lambda lab: lab.experiment == "race",
    )  # fmt: skip
    postcode = Choice(
        "Postcode", {"none": "Left out", "number": "Number", "category": "Category"},
        "As one number, or as a yes-or-no column for each postcode.",
        default="number", place="main", when=lambda lab: lab.experiment == "postcode",
    )  # fmt: skip
    raw_lr = Number(
        "Ravine's rate (millionths)", 2.2, 0.01, 100,
        "The learning rate for the features as recorded: 2 means 0.000002.",
        log=True, effect="live", place="main", when=lambda lab: lab.experiment == "scaling",
    )  # fmt: skip
    lr = Number(
        "Learning rate", GOOD_RATES["race"], 0.001, 3, "How far each step goes, with standardised features.",
        log=True, effect="live", place="main",
    )  # fmt: skip
    start_area = Number("Starting weight on area", 0, -30, 330, "In $1,000 per standard deviation.", step=5)
    start_age = Number("Starting weight on age", 0, -95, 265, "In $1,000 per standard deviation.", step=5)
    order_seed = Seed("New shuffle", "Deals the sales into different batches.", place="main")
    data_seed = Seed("New data", "Draws another 256 sales from the same six postcodes.", place="main")
    curve_a, curve_b, curve_c, curve_d = (_guess(letter) for letter in matching.LETTERS)

    @cached_property
    def walkers(self) -> list[Walker]:
        bowl = valley(self.data_seed, postcode=self.postcode if self.experiment == "postcode" else None)
        if self.experiment == "race":
            return [
                Walker("loss", "mini-batch", "model", "circle", bowl, self.lr, self.batch_size),
                Walker("full", "full batch", "ink", "square", bowl, self.lr, SALES),
                Walker("single", "single sale", "class2", "triangle", bowl, self.lr, 1),
            ]
        if self.experiment == "scaling":
            ravine = valley(self.data_seed, standardise=False)
            return [
                Walker("loss", "standardised", "model", "circle", bowl, self.lr, SALES),
                Walker("raw", "as recorded", "ink", "square", ravine, self.raw_lr * MILLIONTH, SALES),
            ]
        return [Walker("loss", "training loss", "train", "circle", bowl, self.lr, matching.BATCH_SIZE)]

    @property
    def guesses(self) -> list[str]:
        return [self.values[key] for key in matching.KEYS]

    def start(self) -> State:
        paths = tuple(walker.valley.start(self.start_area, self.start_age)[None] for walker in self.walkers)
        return State(paths, (0,) * len(paths), (None,) * len(paths), (False,) * len(paths))

    def walk(self, walker: Walker, parameters: Array, epoch: int) -> Array:
        ground, rng = walker.valley, np.random.default_rng([self.order_seed, epoch])
        return self.batches.walk_epoch(ground.network, parameters, ground.examples, walker.rate, walker.batch_size, rng)

    def advance(self, state: State) -> State:
        moved = [self._move(walker, state, index) for index, walker in enumerate(self.walkers)]
        paths, steps, arrived, lost = zip(*moved, strict=True)
        return State(paths, steps, arrived, lost, state.epoch + 1)

    def _move(self, walker: Walker, state: State, index: int) -> tuple[Array, int, int | None, bool]:
        path, steps, arrived = state.paths[index], state.steps[index], state.arrived[index]
        if state.lost[index]:
            return path, steps, arrived, True
        new = self.walk(walker, path[-1], state.epoch)
        heights = walker.valley.losses(new) / walker.valley.lowest
        if lost := not np.all(heights < LOST):
            new = new[: np.argmin(heights < LOST) + 1]
        elif arrived is None and heights[-1] < NEAR:
            arrived = state.epoch + 1
        path = np.concatenate([path, new])
        if len(path) > FIRST_FOOTPRINTS + LAST_FOOTPRINTS:
            path = np.concatenate([path[:FIRST_FOOTPRINTS], path[-LAST_FOOTPRINTS:]])
        return path, steps + len(new), arrived, lost

    def measure(self, state: State) -> Metrics:
        return {
            walker.metric: self.answers.mean_loss(walker.valley.network, path[-1], walker.valley.examples)
            for walker, path in zip(self.walkers, state.paths, strict=True)
        }

    def verdict(self, state: State, history: History) -> Verdict | None:
        if state.lost[0]:
            rate = GOOD_RATES[self.experiment]
            message = f"Diverged: the steps overshot by more and more, and flew off the map at step {state.steps[0]:,}."
            return Verdict("diverged", message, (f"Start again at {rate}", Change({"lr": rate}, restart=True)), True)
        if self.experiment == "scaling" and state.lost[1]:
            limit = self.walkers[1].valley.safe_rate / MILLIONTH
            rate = Batches.raw_lr.clamp(0.85 * limit, 1)
            message = f"Diverged in the ravine: its walls are too steep for any rate above {number(limit)} millionths."
            back = Change({"raw_lr": rate}, restart=True)
            return Verdict("diverged", message, (f"Start again at {number(rate)}", back), True)
        if any(state.lost):
            gone = " and ".join(walker.name for walker, lost in zip(self.walkers, state.lost, strict=True) if lost)
            back = Change({"lr": GOOD_RATES["race"]}, restart=True)
            message = f"Out of the race: {gone}. At this rate its steps overshot and flew off the map."
            return Verdict("ready", message, ("Start again more gently", back))
        # The single-sale walker may never settle, so nobody waits for it.
        finishers = list(zip(self.walkers, state.arrived, strict=True))[:2]
        if self.experiment == "curves" or history[-1].metrics["loss"] > 1.1 * self.walkers[0].valley.lowest:
            return None
        times = [f"{walker.name} after {plural(epoch, 'epoch')}" for walker, epoch in finishers if epoch]
        if len(times) == len(finishers):
            return Verdict("converged", f"Within 1% of the lowest possible loss: {', '.join(times)}.")
        if self.experiment == "scaling" and state.epoch >= 20 and state.arrived[0]:
            return Verdict("ready", "The ravine's walker is still crawling. Choose the Max speed and press Play.")
        return None

    def draw(self, state: State, history: History) -> Scene:
        scenes = {"race": maps.race, "scaling": maps.scaling, "postcode": postcodes.scene, "curves": matching.scene}
        return scenes[self.experiment](self, state)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state, history)

    def curve(self, state: State, history: History) -> Curve:
        series = [Series(walker.metric, walker.name, walker.color) for walker in self.walkers]
        floor = Line([0, max(10, 2 * state.epoch) * 100], [self.walkers[0].valley.lowest] * 2, "muted", 1, dashed=True)
        return Curve("loss", series, high=round_up(history[0].metrics["loss"]), marks=[floor])

    def show_loss(self, loss: float) -> str:
        return f"{loss:,.0f}" if loss < 1e6 else number(loss)

    def suggest(self, key: str, value: Any) -> Values:
        if key == "experiment":
            return {"lr": GOOD_RATES[value]}
        # A new shuffle deals the letters again, so the old answers no longer mean anything.
        return dict.fromkeys(matching.KEYS, matching.UNPLACED) if key == "order_seed" else {}

    def touch(self, state: State, touch: Touch) -> Change:
        if touch.handle == "letter":
            return Change({matching.KEYS[touch.item]: matching.rate_at(touch.y)})
        if touch.panel not in ("bowl", "ravine"):
            return Change()
        area, age = self.walkers[1 if touch.panel == "ravine" else 0].valley.spread[:2] * (touch.x, touch.y)
        start = {
            "start_area": Batches.start_area.clamp(float(area), 0),
            "start_age": Batches.start_age.clamp(float(age), 0),
        }
        return Change(start, restart=True)

    def recipe(self, state: State) -> Recipe:
        walker = self.walkers[0]
        inputs, targets, _ = walker.valley.examples
        return Recipe(
            {
                "rate": walker.rate, "batch_size": walker.batch_size, "order_seed": self.order_seed,
                "inputs": inputs, "prices": targets, "parameters": state.paths[0][-1],
            },
            setup="""
                network = Network((inputs.shape[1], 1), output="linear")  # no hidden layer: linear regression
                examples = Examples(inputs, prices)
            """,
            epoch="""
                rng = np.random.default_rng([order_seed, epoch])
                parameters = walk_epoch(network, parameters, examples, rate, batch_size, rng)[-1]
            """,
            loss="mean_loss(network, parameters, examples)",
            plot="""
                plt.scatter(prices, predict(network, parameters, inputs))
                plt.xlabel("price ($1,000)")
                plt.ylabel("predicted price ($1,000)")
            """,
        )  # fmt: skip

    def predictions(self, state: State) -> Sheet:
        ground = self.walkers[0].valley
        guesses = self.answers.predict(ground.network, state.paths[0][-1], ground.examples.inputs)[:, 0]
        rows = zip(*ground.columns.T[:2], ground.postcodes, ground.prices, guesses, strict=True)
        return Sheet(("area (sq ft)", "age (years)", "postcode", "price ($1000)", "predicted"), rows)
