"""Networks that price houses, judged on sales that they did not train on."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from fogwalk.data.bundled import house_sales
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
    SettingError,
    Sheet,
    Toggle,
    Touch,
    Verdict,
    action,
)  # fmt: skip
from fogwalk.models.arrays import Array
from fogwalk.models.network import Network
from fogwalk.scene import Block, Scene, plural

from . import contests, piles, seal, working
from .challenges import CHALLENGES
from .deal import FEATURES, MOST_TRAINING, Deal, deal
from .state import State

EXPERIMENTS = {"stop": "When to stop", "pick": "The best of many", "size": "Small against big"}
WIDTHS = (0, 2, 4, 8, 16, 32, 64)  # hidden units; none is linear regression
RIVAL = Network((FEATURES, 16, 1), "relu", "linear")  # ReLU networks differ more from one start to the next
STEPS_PER_EPOCH = 4
PATIENCE = 10


class Splits(Lab[State]):
    from fogwalk.models import training, answers, optimisers, starts  # isort: skip

    id = "splits"
    name = "Splits"
    title = "A score is honest only once"
    prompt = (
        "Press Play. The model learns from the first pile, and the second checks it. "
        "When you trust it, open the test set. You get one look."
    )
    epoch_is = "An epoch reads the training sales once. The loss is their root mean square miss, roughly in per cent."
    challenges = CHALLENGES
    data_files = ("house-sales.csv",)
    test_record = seal.RECORD.key

    experiment = Choice("Experiment", EXPERIMENTS, "Three choices that need held-out data.", place="main")
    sales = Count(
        "Training sales", 64, 16, MOST_TRAINING, "How many sales there are to learn from.", log=True, place="main"
    )
    early = Toggle(
        "Early stopping", False,
        f"Keeps the model with the lowest validation error, and stops after {PATIENCE} epochs without a better one.",
        effect="live", place="main", when=lambda lab: lab.experiment == "stop",
    )  # fmt: skip
    rivals = Count(
        "Models", 40, 1, 60, "How many compete. They differ only in starting weights and batch order.",
        key="models", place="main", when=lambda lab: lab.experiment == "pick",
    )  # fmt: skip
    units = Count(
        "Hidden units", 32, 0, 64, "With none, the network is linear regression.",
        when=lambda lab: lab.experiment == "stop",
    )  # fmt: skip
    lr = Number("Learning rate", 0.025, 0.001, 0.1, "The size of the Adam optimiser's steps.", log=True, effect="live")
    data_seed = Seed("New data", "Shuffles the sales and deals new piles, with a new sealed test set.", place="main")
    weight_seed = Seed("New weights", "Starts from other random weights.")
    order_seed = Seed("New shuffle", "Deals the training sales into different batches.")
    opened = seal.RECORD

    @cached_property
    def deal(self) -> Deal:
        return deal(self.data_seed, self.sales)

    @cached_property
    def networks(self) -> list[Network]:
        if self.experiment == "pick":
            return [RIVAL] * self.rivals
        widths = WIDTHS if self.experiment == "size" else (self.units,)
        return [Network((FEATURES, width, 1) if width else (FEATURES, 1), "tanh", "linear") for width in widths]

    @cached_property
    def opening(self) -> seal.Opening | None:
        return seal.opening_of(self.opened, self.data_seed)

    @property
    def batch_size(self) -> int:
        return -(-self.sales // STEPS_PER_EPOCH)

    def shown(self, state: State) -> int:
        """The network whose loss is the lab's: the leader of a contest, or else the largest."""
        return int(state.held.argmin()) if self.experiment == "pick" else len(self.networks) - 1

    def misses(self, network: Network, parameters: Array, pile: str) -> Array:
        inputs, targets, _ = self.deal.piles[pile]
        return np.asarray(self.deal.percent * (self.answers.predict(network, parameters, inputs) - targets)[:, 0])

    def errors(self, parameters: Sequence[Array], pile: str) -> Array:
        pairs = zip(self.networks, parameters, strict=True)
        losses = np.array([self.answers.mean_loss(network, each, self.deal.piles[pile]) for network, each in pairs])
        return np.asarray(self.deal.percent * np.sqrt(2 * losses))

    def start(self) -> State:
        spread = "he" if self.experiment == "pick" else "xavier"
        parameters = tuple(
            self.starts.starting_parameters(network, np.random.default_rng([self.weight_seed, index]), spread)
            for index, network in enumerate(self.networks)
        )
        training, held = self._scores(parameters)
        memories = tuple(self.optimisers.fresh_memory("adam", each) for each in parameters)
        return State(parameters, memories, training, held, parameters[-1], float(held[-1]))

    def advance(self, state: State) -> State:
        examples, trained = self.deal.piles["training"], []
        for index, model in enumerate(zip(self.networks, state.parameters, state.memories, strict=True)):
            rng = np.random.default_rng([self.order_seed, index, state.epoch])
            trained.append(self.training.train_epoch(*model, examples, self.lr, self.batch_size, rng, optimiser="adam"))
        parameters, memories = zip(*trained, strict=True)
        training, held = self._scores(parameters)
        state = state._replace(
            parameters=parameters, memories=memories, training=training, held=held, epoch=state.epoch + 1, fresh=None
        )
        if held[-1] < state.kept_error:
            return state._replace(kept=parameters[-1], kept_error=float(held[-1]), kept_epoch=state.epoch)
        return state

    def _scores(self, parameters: Sequence[Array]) -> tuple[Array, Array]:
        watched = "peeked" if self.experiment == "pick" else "validation"
        return self.errors(parameters, "training"), self.errors(parameters, watched)

    def rescored(self, state: State) -> State:
        training, held = self._scores(state.parameters)
        fresh = None if state.fresh is None else self.errors(state.parameters, "fresh")
        return state._replace(training=training, held=held, fresh=fresh)

    def measure(self, state: State) -> Metrics:
        index = self.shown(state)
        return {"loss": state.training[index], "held": state.held[index]}

    def verdict(self, state: State, history: History) -> Verdict | None:
        if history[-1].metrics["loss"] > 2 * history[0].metrics["loss"]:
            back = Change({"lr": Splits.lr.default}, restart=True)
            message = "Diverged: the steps are so large that the error has doubled."
            return Verdict("diverged", message, ("Start again more gently", back))
        if self.experiment == "stop" and self.early and state.epoch - state.kept_epoch >= PATIENCE:
            return Verdict(
                "converged",
                f"Time to stop: validation has not improved since epoch {state.kept_epoch}. That model, at "
                f"{self.show_loss(state.kept_error)}, is the one kept.",
            )
        return None

    def draw(self, state: State, history: History) -> Scene:
        if self.experiment == "stop":
            return piles.scene(self, state, history)
        return (contests.best_of_many if self.experiment == "pick" else contests.sizes)(self, state)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, state)

    def curve(self, state: State, history: History) -> Curve:
        held = (
            Series("held", "peeked test", "test") if self.experiment == "pick" else Series("held", "validation", "held")
        )
        whose = {"stop": "", "pick": "leader's ", "size": "largest's "}[self.experiment]
        return Curve(f"{whose}error (%)", (Series("loss", "training"), held))

    def show_loss(self, loss: float) -> str:
        return f"{loss:,.1f}%"

    def touch(self, state: State, touch: Touch) -> Change:
        return Change(say=piles.about(self, state, touch) if self.experiment == "stop" else "")

    @action(
        "Open the test set", "Scores the model on the sealed sales. It opens once.", "main",
        when=lambda lab: lab.experiment == "stop" and not lab.opening,
    )  # fmt: skip
    def open_test(self, state: State) -> Change:
        if self.experiment != "stop" or not state.epoch:
            raise SettingError("The test set opens only once, so train a model that is worth testing first.")
        epoch, parameters = (state.kept_epoch, state.kept) if self.early else (state.epoch, state.parameters[0])
        opening = seal.Opening(epoch, self.misses(self.networks[0], parameters, "test"))
        record = seal.with_opening(self.opened, self.data_seed, opening)
        say = f"Test error {self.show_loss(opening.error)}, for the model after {plural(epoch, 'epoch')}."
        return Change({"opened": record}, say=say)

    @action(
        "Try them on fresh sales", "Scores every model on sales that played no part in the contest.", "main",
        when=lambda lab: lab.experiment == "pick",
    )  # fmt: skip
    def try_fresh(self, state: State) -> Change:
        if not state.epoch:
            raise SettingError("These models have learned nothing yet. Train them first.")
        return Change(state=state._replace(fresh=self.errors(state.parameters, "fresh")))

    def dollars(self, network: Network, parameters: Array, pile: str) -> tuple[Array, Array]:
        """The real and the predicted prices."""
        prices = house_sales().price[self.deal.rows[pile]]
        return prices, prices * np.exp(np.minimum(self.misses(network, parameters, pile) / 100, 20))

    def predictions(self, state: State) -> Sheet:
        """The test sales are left out: a file would be a way round the seal."""
        index = self.shown(state)
        rows = [
            (pile, price, round(guess))
            for pile in ("training", "validation")
            for price, guess in zip(*self.dollars(self.networks[index], state.parameters[index], pile), strict=True)
        ]
        return Sheet(("pile", "price ($)", "predicted"), rows)

    def recipe(self, state: State) -> Recipe | None:
        if self.experiment == "pick":
            return None
        index = self.shown(state)
        training, validation = self.deal.piles["training"], self.deal.piles["validation"]
        return Recipe(
            {
                "rate": self.lr, "batch_size": self.batch_size, "order_seed": self.order_seed,
                "sizes": self.networks[index].sizes, "percent": self.deal.percent,
                "training_sales": training[:2], "validation_sales": validation[:2],
                "parameters": state.parameters[index], "memory": state.memories[index],
            },
            setup="""
                network = Network(sizes, "tanh", "linear")
                training, validation = Examples(*training_sales), Examples(*validation_sales)
                validation_errors = []
            """,
            epoch=f"""
                rng = np.random.default_rng([order_seed, {index}, epoch])
                parameters, memory = train_epoch(
                    network, parameters, memory, training, rate, batch_size, rng, optimiser="adam"
                )
                validation_errors.append(percent * (2 * mean_loss(network, parameters, validation)) ** 0.5)
            """,
            loss="percent * (2 * mean_loss(network, parameters, training)) ** 0.5",
            plot="""
                plt.plot(losses[1:], validation_errors, marker=".")
                plt.xlabel("training error (%)")
                plt.ylabel("validation error (%)")
            """,
        )  # fmt: skip
