"""How a race has ended, in words."""

from typing import TYPE_CHECKING

from fogwalk.labs import Change, Verdict
from fogwalk.scene import number, plural

from .state import PLAIN, RIVAL, State

if TYPE_CHECKING:
    from .lab import Landscape

HOPS_TO_STICK = 20
GENTLE = {"lr": 0.05, "beta": 0.5}


def verdict(lab: "Landscape", state: State) -> Verdict | None:
    if lost := [name for name, gone in zip(lab.names, lab.lost(state), strict=True) if gone]:
        message = (
            f"Diverged: {' and '.join(lost)} flew off the map. A learning rate of {number(lab.lr)} is too large for "
            "the steepest walls here, so each step was thrown further than the last."
        )
        return Verdict("diverged", message, (f"Start again at {GENTLE['lr']}", Change(GENTLE, restart=True)))
    hopping = [hops >= HOPS_TO_STICK for hops in state.hops]
    if not all(settled or hops for settled, hops in zip(state.settled, hopping, strict=True)):
        return None
    if not all(state.settled):
        names = " and ".join(name for name, settled in zip(lab.names, state.settled, strict=True) if not settled)
        message = f"The steps of {names} no longer shrink: each one hops over the bottom and undoes the one before."
        return Verdict("stuck", message, ("Take smaller steps", Change({"lr": max(round(lab.lr / 4, 4), 0.001)})))
    return _crowd_at_rest(lab, state) if lab.hundred else _pair_at_rest(lab, state)


def _crowd_at_rest(lab: "Landscape", state: State) -> Verdict:
    plain, rival = (lab.ground.in_deepest(balls) for balls in state.now)
    return Verdict(
        "converged",
        f"All have stopped. Of the hundred, {plain} reached the lowest ground by plain descent, and {rival} with "
        f"{lab.names[RIVAL]}.",
    )


def _pair_at_rest(lab: "Landscape", state: State) -> Verdict:
    for name, ball in zip(lab.names, state.now, strict=True):
        if lab.ground.valley_of(ball)[0] < 0:
            message = f"Stuck: {name} has stopped on level ground that is not a bottom. With no slope there is no step."
            aside = Change({"x": round(lab.x * 0.95, 2), "y": round(lab.y + (-0.1 if lab.y > 0 else 0.1), 2)})
            return Verdict("stuck", message, ("Start a little to one side", aside))
        if not lab.ground.in_deepest(ball):
            message = (
                f"Stuck: {name} has settled at a loss of {number(lab.loss_of(ball))}, and every way out is uphill. "
                f"This is a local minimum: the deepest valley goes down to {number(lab.ground.depths.min())}."
            )
            return Verdict("stuck", message, ("Try a hundred starts", Change({"hundred": True})))
    return Verdict(
        "converged",
        f"Converged: plain descent came to rest after {plural(state.settled[PLAIN], 'step')}, "
        f"and {lab.names[RIVAL]} after {state.settled[RIVAL]:,}.",
    )
