"""A lab that trains one network on a yes-or-no question, so that the lab itself can be about the data."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from fogwalk.labs import Change, Curve, History, Lab, Metrics, Number, Recipe, Seed, Series, Sheet, Verdict
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples
from fogwalk.models.network import Network
from fogwalk.scene import number

PATIENCE = 5  # epochs that a verdict looks back over
SETTLED = 0.002  # a change in the loss too small to see on its curve


class State(NamedTuple):
    parameters: Array
    memory: Array  # the optimiser's
    epochs: int = 0


class Plan(NamedTuple):
    """What a lab's settings come to: the examples, and how to train on them."""

    train: Examples
    held: Examples
    batch: int
    hidden: tuple[int, ...] = ()  # none makes it logistic regression
    start: str = "xavier"


def labelled(inputs: Array, labels: Array, importance: Array | None = None) -> Examples:
    return Examples(inputs, labels[:, None].astype(float), importance)


def learning_rate(default: float) -> Number:
    return Number("Learning rate", default, 0.001, 10, "How far each step goes.", log=True, effect="live")


class YesOrNo(Lab[State]):
    from fogwalk.models import training, answers, metrics, optimisers, starts  # isort: skip

    lr = learning_rate(0.01)
    data_seed = Seed("New data", "Generate other examples in the same way.", place="main")
    weight_seed = Seed("New weights", "Start from other random weights.")
    order_seed = Seed("New order", "Shuffle the examples differently in each epoch.")

    @cached_property
    def plan(self) -> Plan:
        raise NotImplementedError

    @cached_property
    def network(self) -> Network:
        return Network((self.plan.train.inputs.shape[1], *self.plan.hidden, 1), "relu", "sigmoid", "cross-entropy")

    def chances(self, state: State, inputs: Array) -> Array:
        """The model's probability of "yes" for each row."""
        return self.answers.predict(self.network, state.parameters, inputs)[:, 0]

    def accuracy(self, state: State, examples: Examples) -> float:
        return self.metrics.accuracy(examples.targets, self.chances(state, examples.inputs) > 0.5)

    def start(self) -> State:
        rng = np.random.default_rng(self.weight_seed)
        parameters = self.starts.starting_parameters(self.network, rng, self.plan.start)
        return State(parameters, self.optimisers.fresh_memory("adam", parameters))

    def advance(self, state: State) -> State:
        plan, rng = self.plan, np.random.default_rng([self.order_seed, state.epochs])
        parameters, memory = self.training.train_epoch(
            self.network, state.parameters, state.memory, plan.train, self.lr, plan.batch, rng, optimiser="adam"
        )
        return State(parameters, memory, state.epochs + 1)

    def measure(self, state: State) -> Metrics:
        sets = {"loss": self.plan.train, "held": self.plan.held}
        return {name: self.answers.mean_loss(self.network, state.parameters, rows) for name, rows in sets.items()}

    def curve(self, state: State, history: History) -> Curve:
        return Curve("cross-entropy", (Series("loss", "training"), Series("held", "held-out", "held", dashed=True)))

    def verdict(self, state: State, history: History) -> Verdict | None:
        if len(history) <= PATIENCE:
            return None
        recent = [moment.metrics["loss"] for moment in history[-PATIENCE:]]
        usual = type(self).lr.default
        if self.lr > usual and sum(recent) / PATIENCE > history[0].metrics["loss"]:
            message = "The loss is higher than before training began. The steps are too large for it to settle."
            way_back = (f"Start again at {number(usual)}", Change({"lr": usual}, restart=True))
            return Verdict("diverged", message, way_back)
        if self.lr >= usual and max(recent) - min(recent) < SETTLED * max(recent[-1], 0.1):
            return Verdict("converged", "Converged: the loss has settled. That alone does not make it a good model.")
        return None

    def predictions(self, state: State) -> Sheet:
        inputs, targets, _ = self.plan.held
        header = (*(f"input {column + 1}" for column in range(inputs.shape[1])), "label", "predicted chance")
        return Sheet(header, np.column_stack([inputs, targets, self.chances(state, inputs)]).tolist())

    def recipe(self, state: State) -> Recipe:
        plan = self.plan
        return Recipe(
            {"rate": self.lr, **plan.train._asdict(), "parameters": state.parameters, "memory": state.memory},
            setup=f"network = {self.network!r}\nexamples = Examples(inputs, targets, importance)",
            epoch=f"""
                rng = np.random.default_rng([{self.order_seed}, epoch])
                parameters, memory = train_epoch(
                    network, parameters, memory, examples, rate, {plan.batch}, rng, optimiser="adam"
                )
            """,
            loss="mean_loss(network, parameters, examples)",
        )
