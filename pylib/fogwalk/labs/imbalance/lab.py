"""One payment in a hundred is fraud, and accuracy stops meaning much."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from fogwalk.data.payments import FEATURES, Payments, payments
from fogwalk.labs import Change, History, Number, Seed, Sheet, Toggle, Touch, action
from fogwalk.labs.shared.yes_or_no import Plan, State, YesOrNo, labelled, learning_rate
from fogwalk.scene import Block, Scene

from . import picture, working
from .challenges import CHALLENGES
from .tally import Tally

TRAINING_PAYMENTS = 5_000
HELD_PAYMENTS = 10_000


@lru_cache(maxsize=2)
def _payments(seed: int, fraud_share: float) -> tuple[Payments, Payments]:
    rng = np.random.default_rng(seed)
    return payments(TRAINING_PAYMENTS, fraud_share, rng), payments(HELD_PAYMENTS, fraud_share, rng)


class Imbalance(YesOrNo):
    from fogwalk.models import examples

    id = "imbalance"
    name = "Imbalance"
    title = "What does 99% accurate mean?"
    prompt = (
        "Train a fraud detector for ten epochs. Then drag the purple line, where its alarm goes off, "
        "and watch all three scores."
    )
    epoch_is = "An epoch is one pass over 5,000 generated payments. The loss is their average cross-entropy."
    challenges = CHALLENGES

    lr = learning_rate(0.2)
    weight_seed = Seed("New weights", "Start from other random weights.", default=1)
    threshold = Number(
        "Threshold (%)", 50, 0.01, 100, "The alarm rings when the model's chance of fraud is above this.",
        log=True, effect="view", place="main",
    )  # fmt: skip
    fraud = Number("Fraud (%)", 1, 0.2, 10, "The share of all payments that are fraud.", log=True, place="main")
    weighted = Toggle(
        "Class weights", False, "Make the few frauds count as much in the loss as all the rest together.", place="main"
    )
    miss_cost = Number(
        "A missed fraud costs ($)", 500, 1, 5000, "For the bill in Look closer.", log=True, effect="view", group="Costs"
    )
    alarm_cost = Number(
        "A false alarm costs ($)", 10, 1, 5000, "For the bill in Look closer.", log=True, effect="view", group="Costs"
    )

    @cached_property
    def plan(self) -> Plan:
        train, held = (
            labelled(*part, self.examples.balanced_importance(part.fraud) if self.weighted else None)
            for part in _payments(self.data_seed, self.fraud / 100)
        )
        return Plan(train, held, 250)

    def tally(self, state: State) -> Tally:
        """How the held-out payments fare at the present threshold."""
        is_fraud, chances = self.plan.held.targets[:, 0] == 1, self.chances(state, self.plan.held.inputs)
        alarms = chances > self.threshold / 100
        matrix = self.metrics.confusion_matrix(is_fraud, alarms, 2)
        (passed, false_alarms), (missed, caught) = matrix.tolist()
        return Tally(
            chances[~is_fraud], chances[is_fraud], passed, false_alarms, missed, caught,
            accuracy=self.metrics.accuracy(is_fraud, alarms),
            recall=self.metrics.recall(matrix) or 0.0,
            precision=self.metrics.precision(matrix),
        )  # fmt: skip

    def draw(self, state: State, history: History) -> Scene:
        return picture.scene(self.tally(state), self.threshold)

    def details(self, state: State, history: History) -> Sequence[Block]:
        return working.details(self, self.tally(state))

    def predictions(self, state: State) -> Sheet:
        inputs, targets, _ = self.plan.held
        chances = self.chances(state, inputs)
        rows = np.column_stack([inputs, targets, chances, chances > self.threshold / 100])
        return Sheet((*FEATURES, "fraud", "predicted chance", "alarm"), rows.tolist())

    def touch(self, state: State, touch: Touch) -> Change:
        return Change({"threshold": Imbalance.threshold.clamp(picture.threshold_at(touch.x), 3)})

    @action("Always say “legitimate”", "Put the threshold where the alarm can never ring.", "main")
    def never_ring(self, state: State) -> Change:
        return Change({"threshold": 100})
