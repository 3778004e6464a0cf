"""The network that the settings describe: how it starts, trains and is scored."""

from functools import cached_property

import numpy as np

from fogwalk.data.training import Plan
from fogwalk.labs import Metrics
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples
from fogwalk.models.network import Network
from fogwalk.models.plane import FEATURES
from fogwalk.scene import number, percent

from .knobs import TABLES, Knobs
from .plane_problem import plane_problem
from .problem import Problem
from .state import State
from .table_problem import bundled_table, table_problem


class Learner(Knobs):
    from fogwalk.models import network, training, plane  # isort: skip

    # isort: split
    from fogwalk.models import activations, answers, examples, insight, losses, metrics, optimisers, penalties, starts

    @cached_property
    def features(self) -> tuple[str, ...]:
        return tuple(name for name in FEATURES if self.values[name])

    @property
    def columns_key(self) -> str:
        return "own_columns" if self.data == "own" else "columns"

    @cached_property
    def problem(self) -> Problem:
        if self.data not in TABLES:
            return plane_problem(
                self.plane, self.data, self.features, self.data_seed, self.noise, self.class_count, self.train,
                self.painted,
            )  # fmt: skip
        plan: Plan | None = self.values[self.columns_key]
        table = self.table if self.data == "own" else bundled_table(self.data)
        return table_problem(table, plan, self.data_seed, self.train)

    @cached_property
    def design(self) -> Network:
        """With two classes the output is one tanh unit, and with none it is linear, as in Playground."""
        classes = len(self.problem.classes)
        sizes = (len(self.problem.input_names), *self.layers, classes if classes > 2 else 1)
        output = "softmax" if classes > 2 else "tanh" if classes else "linear"
        return self.network.Network(sizes, self.activation, output, self.loss_kind if classes else "squared")

    @cached_property
    def sets(self) -> dict[str, Examples]:
        x, y = self.problem.x, self.problem.y
        targets = self.examples.class_targets(self.design, y) if self.problem.classes else y[:, None]
        return {part: self.examples.Examples(x[rows], targets[rows]) for part, rows in self.problem.parts.items()}

    @property
    def score_key(self) -> str:
        return "accuracy" if self.problem.classes else "rmse"

    @property
    def score_name(self) -> str:
        return "accuracy" if self.problem.classes else "RMSE"

    def start(self) -> State:
        rng = np.random.default_rng([self.weight_seed, 1])
        parameters = self.starts.starting_parameters(self.design, rng, self.first_weights)
        return State(parameters, self.optimisers.fresh_memory(self.optimiser, parameters), self.optimiser)

    def memory_of(self, state: State) -> Array:
        """An optimiser that takes over mid-run starts with no memory."""
        if state.optimiser == self.optimiser:
            return state.memory
        return self.optimisers.fresh_memory(self.optimiser, state.parameters)

    def advance(self, state: State) -> State:
        rng = np.random.default_rng([self.order_seed, state.epochs, 2])
        parameters, memory = self.training.train_epoch(
            self.design, state.parameters, self.memory_of(state), self.sets["training"], self.lr, self.batch, rng,
            optimiser=self.optimiser, penalty=self.penalty, strength=self.strength, dropout=self.dropout,
        )  # fmt: skip
        return State(parameters, memory, self.optimiser, state.epochs + 1, state.test_score, state.tested_at)

    def measure(self, state: State) -> Metrics:
        if self.problem.trouble:
            return {}
        outputs, loss = self.answers.predict_with_loss(self.design, state.parameters, self.sets["training"])
        measured = {"loss": loss}
        if "validation" in self.sets:
            held, held_loss = self.answers.predict_with_loss(self.design, state.parameters, self.sets["validation"])
            measured |= {"validation_loss": held_loss, self.score_key: self.score(held, "validation")}
        first = outputs[:, 0]
        return measured | {"largest_weight": np.abs(state.parameters).max(), "answer_range": first.max() - first.min()}

    def outputs(self, state: State, x: Array) -> Array:
        return self.answers.predict(self.design, state.parameters, x)

    def guesses(self, outputs: Array) -> Array:
        """Class numbers, or numbers on the scale of `problem.y`."""
        return self.examples.chosen_classes(self.design, outputs) if self.problem.classes else outputs[:, 0]

    def score(self, outputs: Array, part: str) -> float:
        truth, guesses = self.problem.y[self.problem.parts[part]], self.guesses(outputs)
        if self.problem.classes:
            return self.metrics.accuracy(truth, guesses)
        return self.metrics.rmse(truth, guesses) * self.problem.target_spread

    def score_on(self, state: State, part: str) -> float:
        return self.score(self.outputs(state, self.sets[part].inputs), part)

    def show_score(self, score: float) -> str:
        return percent(score, 1) if self.problem.classes else number(score)

    def dead_units(self, state: State) -> list[Array]:
        """Judged on the training rows that are plotted. A few of them usually show that every unit is alive."""
        x = self.problem.x[self.problem.sample("training")]
        if not len(x):
            return [np.zeros(units, bool) for units in self.layers]
        dead = self.insight.dead_units(self.design, state.parameters, x[:16])
        if any(layer.any() for layer in dead):
            return self.insight.dead_units(self.design, state.parameters, x)
        return dead

    def gradient_sizes(self, state: State) -> Array:
        rows = self.problem.sample("training")
        sample = self.examples.Examples(self.problem.x[rows], self.sets["training"].targets[rows])
        gradient = self.insight.backpropagate(self.design, state.parameters, sample).gradient
        return self.insight.gradient_sizes(self.design, gradient)
