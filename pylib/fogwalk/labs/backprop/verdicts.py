"""Why the network has stopped improving."""

from typing import TYPE_CHECKING

from fogwalk.labs import Change, History, Verdict
from fogwalk.scene import number, percent, plural

if TYPE_CHECKING:
    from .lab import Backprop

FAIR_TRY = 5  # epochs before a hopeless design is called one, so that the learner sees it fail first
WINDOW = 15  # epochs, compared with as many before them
SETTLED = {"squared": 0.006, "cross-entropy": 0.035}
RUNAWAY_WEIGHT = 1000
ENOUGH_UNITS = 4


def verdict(lab: "Backprop", history: History, usual_rate: float) -> Verdict | None:
    epoch, now = history[-1]
    score = percent(now["accuracy"])
    calmer = (f"Start again at {number(usual_rate)}", Change({"lr": usual_rate}, restart=True))
    if now["largest"] > RUNAWAY_WEIGHT:
        message = f"Diverged: the steps are so large that a weight has been thrown to {number(now['largest'])}."
        return Verdict("diverged", message, calmer, blocks=True)
    if now["accuracy"] == 1 and now["loss"] < SETTLED[lab.kind]:
        return Verdict(
            "converged", "Converged: every point is on its own side. From here, training mostly makes it surer."
        )
    if epoch >= FAIR_TRY and lab.first_weights == "zero":
        message = (
            f"Stuck at {score}. The hidden units all say 0, and blame comes back to them through weights of 0. "
            "So every weight's gradient is 0, and only the output's bias can move."
        )
        return Verdict("stuck", message, ("Start from random weights", Change({"start": "xavier"})))
    if epoch >= FAIR_TRY and lab.activation == "linear":
        message = (
            f"Stuck at {score}. With no activation, a weighted sum of weighted sums is just one weighted sum, "
            "so the border is always a straight line."
        )
        return Verdict("stuck", message, ("Put tanh back", Change({"activation": "tanh"})))
    if now["accuracy"] > 0.95 or not _has_stalled(history):
        return None
    if lab.lr > 4 * usual_rate:
        return Verdict("stuck", f"Stuck at {score}. Each point's step is so large that it undoes the last.", calmer)
    if lab.lr < usual_rate / 4:
        faster = (f"Carry on at {number(usual_rate)}", Change({"lr": usual_rate}))
        return Verdict("stuck", f"Crawling at {score}. The steps are too small to get anywhere soon.", faster)
    if lab.hidden < ENOUGH_UNITS:
        message = (
            f"Stuck at {score}. Each hidden unit draws one line, and with {plural(lab.hidden, 'line')} "
            "training has not found a way to fence off these points."
        )
        return Verdict("stuck", message, (f"Use {ENOUGH_UNITS} hidden units", Change({"hidden": ENOUGH_UNITS})))
    message = f"Stuck at {score}. The loss has stopped falling from this start, though another may do better."
    fresh = Change({"start": "xavier", "weight_seed": (lab.weight_seed + 1) % 1000})
    return Verdict("stuck", message, ("Try new weights", fresh))


def _has_stalled(history: History) -> bool:
    losses = [moment.metrics["loss"] for moment in history[-2 * WINDOW :]]
    return len(losses) == 2 * WINDOW and min(losses[WINDOW:]) > 0.95 * min(losses[:WINDOW])
