"""The named states of a run, each with its way back."""

from fogwalk.labs import Change, History, Verdict
from fogwalk.scene import number

from .knobs import Knobs
from .learner import Learner
from .plane_problem import NO_FEATURES, NO_POINTS
from .presets import TABLE_TRAINING
from .state import State

BLOWN_UP = 1e4  # times the loss or the largest weight at the start
SAME_ANSWER = 1e-7
PATIENCE = 15  # epochs
MOST_WORK = 2e10  # multiplications in one epoch, or their like in overheads: a page cannot be paused within one
WORK_PER_LAYER_STEP = 60_000


def verdict(lab: Learner, state: State, history: History) -> Verdict | None:
    if lab.problem.trouble:
        return Verdict("stuck", lab.problem.trouble, _way_to_data(lab), blocks=True)
    if _work(lab, state) > MOST_WORK:
        message = "One epoch of this network on so many rows would hold up the page. Use fewer units or larger batches."
        lighter = Change({"layers": TABLE_TRAINING["layers"], "batch": 128})
        return Verdict("stuck", message, ("Use a lighter network", lighter), blocks=True)
    first, now = history[0].metrics, history[-1].metrics
    if state.epochs and any(now[name] > BLOWN_UP * max(first.get(name, 1), 1) for name in ("loss", "largest_weight")):
        return _diverged(lab, now["largest_weight"])
    if state.epochs >= 5 and now["answer_range"] < SAME_ANSWER and lab.problem.train_count > 1:
        return _stuck(lab, state)
    if lab.stop and _has_settled(history):
        message = f"Converged: the training loss fell by less than 1% over the last {PATIENCE} epochs."
        return Verdict("converged", message, ("Do not stop for this", Change({"stop": False})))
    return None


def _way_to_data(lab: Learner) -> tuple[str, Change] | None:
    if lab.problem.trouble == NO_FEATURES:
        return "Use x₁ and x₂", Change({"x1": True, "x2": True})
    if lab.problem.trouble == NO_POINTS:
        return ("Start painting", Change({"brush": "0", "picture": "auto"})) if lab.brush in ("off", "erase") else None
    if lab.values[lab.columns_key] and lab.data != "own":
        return "Use the suggested columns", Change({"columns": None})
    return "Use the penguins", Change({**TABLE_TRAINING, "data": "penguins", "columns": None})


def _work(lab: Learner, state: State) -> float:
    rows, weights = lab.problem.train_count, len(state.parameters)
    return 4.0 * rows * weights + rows / lab.batch * (WORK_PER_LAYER_STEP * (len(lab.layers) + 1) + 40 * weights)


def _slower(lab: Learner) -> tuple[str, Change]:
    rate = Knobs.lr.clamp(min(lab.lr / 10, Knobs.lr.default), 5)
    return f"Start again at rate {number(rate)}", Change({"lr": rate}, restart=True)


def _diverged(lab: Learner, largest: float) -> Verdict:
    message = (
        f"Diverged: each step overshot by more than the last, and a weight has reached {number(largest)}. "
        "Left alone, the numbers would outgrow what a computer can hold."
    )
    return Verdict("diverged", message, _slower(lab), blocks=True)


def _stuck(lab: Learner, state: State) -> Verdict:
    def because(reason: str, way_back: tuple[str, Change]) -> Verdict:
        return Verdict("stuck", f"Stuck: the network gives every example the same answer. {reason}", way_back)

    suited = Change({"start": "he" if lab.activation == "relu" else "xavier"}, restart=True)
    if lab.first_weights == "zero":
        return because("Weights of zero pass nothing forward and no blame back.", ("Use random weights", suited))
    if lab.penalty != "none":
        weaker = ("Start again with no penalty", Change({"penalty": "none"}, restart=True))
        return because("The penalty may be pulling the weights to zero faster than they can learn.", weaker)
    if lab.first_weights in ("small", "large"):
        return because("Weights of this size lose the signal on its way.", ("Use well-sized weights", suited))
    if lab.lr > Knobs.lr.default:
        return because("Large steps can push units to where they are flat, and they never come back.", _slower(lab))
    if any(layer.all() for layer in lab.dead_units(state)):
        other = Change({"weight_seed": (lab.weight_seed + 1) % Knobs.weight_seed.high})
        return because("Every unit of one layer is dead, so nothing gets through.", ("Try other weights", other))
    return because("The signal fades to nothing on its way through.", ("Use one layer of 8", Change({"layers": (8,)})))


def _has_settled(history: History) -> bool:
    """Averages, because each epoch's loss jitters with the order of its batches."""
    losses = [moment.metrics["loss"] for moment in history[-2 * PATIENCE :] if moment.metrics]
    return len(losses) == 2 * PATIENCE and sum(losses[PATIENCE:]) > 0.99 * sum(losses[:PATIENCE])
