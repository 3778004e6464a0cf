"""Backpropagation against nudging, on the clock."""

from collections.abc import Callable
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fogwalk.models.examples import pick_rows
from fogwalk.scene import Steps, number

from .state import DESIGN, State

if TYPE_CHECKING:
    from .lab import Digits

EXAMPLES = 32
SECONDS_EACH = 0.12  # browsers blur their clocks, so one run is too short to time


class Timing(NamedTuple):
    backprop: float  # seconds for every gradient
    nudge: float  # seconds for one
    nudged: float  # how many parameters were really nudged
    gap: float  # the largest disagreement among those
    parameters: float

    @property
    def ratio(self) -> float:
        return self.nudge * self.parameters / self.backprop


def run(lab: "Digits", state: State) -> Timing:
    batch = pick_rows(lab.data.train, np.arange(EXAMPLES))
    count = len(state.parameters)
    order = np.random.default_rng(0).permutation(count)
    gradient = lab.insight.backpropagate(DESIGN, state.parameters, batch).gradient
    slopes: list[float] = []

    def nudge_the_next() -> None:
        position = int(order[len(slopes)])
        slopes.append(
            lab.nudge.nudged_slope(lambda p: lab.answers.mean_loss(DESIGN, p, batch), state.parameters, position)
        )

    backprop = _seconds_each(lambda: lab.insight.backpropagate(DESIGN, state.parameters, batch), count)
    nudge = _seconds_each(nudge_the_next, count)
    gap = float(np.abs(gradient[order[: len(slopes)]] - slopes).max())
    return Timing(backprop, nudge, len(slopes), gap, count)


def _seconds_each(job: Callable[[], object], most: int) -> float:
    started, done = perf_counter(), 0
    while not done or (done < most and perf_counter() - started < SECONDS_EACH):
        job()
        done += 1
    return max(perf_counter() - started, 1e-9) / done


def report(timing: Timing) -> Steps:
    every = f"{timing.parameters:,.0f}"
    return Steps(
        f"The gradient for {EXAMPLES} digits, timed just now on this device",
        [
            ("Backpropagation", f"{_duration(timing.backprop)} for all {every} parameters"),
            ("Nudging, on a sample", f"{_duration(timing.nudge * timing.nudged)} for {timing.nudged:,.0f} of them"),
            (
                f"Scaled up to all {every}",
                f"{_duration(timing.nudge * timing.parameters)}: about {about(timing.ratio)} times as long",
            ),
            ("The same answers?", f"They differ by at most {number(timing.gap, 1)}"),
        ],
        2,
    )


def about(value: float) -> str:
    return f"{float(f'{value:.2g}'):,.0f}"


def _duration(seconds: float) -> str:
    return f"{number(seconds, 2)} s" if seconds >= 1 else f"{number(1000 * seconds, 2)} ms"
