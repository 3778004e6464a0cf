"""Where a derivative in the learner's code disagrees with a nudge of the thing that it is the derivative of."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from inspect import unwrap
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.nudge import check_gradient
from fogwalk.scene import number

from ..edited import EditedModels
from .forms import Watch
from .guard import Function
from .problems import Problem, explain

TOLERANCE = 1e-4
# Odd numbers, to stay clear of corners like ReLU's, where there is no slope.
PLACES = ((0.7, -1.3), (-1.9, 0.4), (2.3, 1.6), (-0.6, -2.2))
SUMS = np.array([[0.7, -1.3, 2.3], [-0.4, 1.6, -2.7]])


class Claim(NamedTuple):
    """`derivative(point)` is said to be the slope of `height` at `point`."""

    function: Function  # the one to blame
    height: Callable[[Array], Any]
    derivative: Callable[[Array], Any]
    point: Array
    where: Callable[[int], str]  # given a place in the point: the case, and what is nudged


def gradient_problems(sources: Mapping[str, str]) -> list[Problem]:
    """At most one for each function. None of them blocks: watching a wrong gradient train is a lesson too."""
    problems: list[Problem] = []
    for model, claims in CLAIMS.items():
        # Each file of a network relies on those before it, and would only repeat their mistake.
        if model in sources and not problems:
            problems = _check(model, claims, sources)
    return problems


def _check(model: str, claims: Callable[[EditedModels], Iterator[Claim]], sources: Mapping[str, str]) -> list[Problem]:
    found: dict[Function, Problem] = {}
    try:
        for claim in claims(EditedModels(sources, Watch())):
            if claim.function not in found and (problem := _disagreement(model, claim)):
                found[claim.function] = problem
    except ModuleNotFoundError:
        raise
    except (Exception, SystemExit) as error:
        # The lab itself ran, so this is code that its present settings do not reach.
        failure = explain(error, sources)
        return [*found.values(), failure._replace(text=f"The gradient check failed. {failure.text}", blocking=False)]
    return list(found.values())


def _disagreement(model: str, claim: Claim) -> Problem | None:
    claimed = np.reshape(claim.derivative(claim.point), claim.point.shape)
    check = check_gradient(lambda point: float(np.sum(claim.height(point))), claim.point, claimed, TOLERANCE)
    if check.agrees:
        return None
    function = unwrap(claim.function)
    name = getattr(function, "__name__", "<")
    figures = 4 if number(check.claimed, 4) != number(check.nudged, 4) else 7
    text = (
        f"{'This derivative' if name.startswith('<') else name} disagrees with a nudge. {claim.where(check.position)}, "
        f"it gives a slope of {_shown(check.claimed, figures)}, but a nudge measures {_shown(check.nudged, figures)}."
    )
    if check.nudged and np.isclose(check.claimed, -check.nudged, 1e-3, 0):
        text += " The sign is the wrong way round."
    code = getattr(function, "__code__", None)
    return Problem(model, code.co_firstlineno if code and code.co_filename == f"{model}.py" else 0, text, False)


def _shown(value: float, figures: int) -> str:
    return number(value, figures) if np.isfinite(value) else "NaN (not a number)"


def _linear(models: EditedModels) -> Iterator[Claim]:
    linear = models["linear"]
    x, y = np.array([1.0, 1.5, 2.0]), np.array([200.0, 300.0, 400.0])

    def claim(kind: str, w: int) -> Claim:
        return Claim(
            linear.slope,
            lambda w: linear.mean_loss(linear.predict(w.item(), x), y, kind),
            lambda w: linear.slope(linear.predict(w.item(), x), x, y, kind),
            np.array([w], float),
            lambda _: f"For {kind.upper()} on the first three sales, at w = {w}",
        )

    return (claim(kind, w) for kind, w in product(("mse", "mae"), (150, 263)))


def _surfaces(models: EditedModels) -> Iterator[Claim]:
    def claim(surface: Any, x: float, y: float) -> Claim:
        return Claim(
            surface.gradient,
            lambda ball: surface.height(*ball),
            lambda ball: surface.gradient(*ball),
            np.array([[x], [y]]),
            lambda axis: f"Along {'xy'[axis]} at ({number(x)}, {number(y)})",
        )

    return (claim(surface, *place) for surface, place in product(models["surfaces"].SURFACES.values(), PLACES))


def _activations(models: EditedModels) -> Iterator[Claim]:
    def claim(bend: Any) -> Claim:
        return Claim(
            bend.slope,
            bend.apply,
            lambda z: bend.slope(z, bend.apply(z)),
            SUMS,
            lambda place: f"At z = {number(SUMS.item(place))}",
        )

    return map(claim, models["activations"].ACTIVATIONS.values())


def _losses(models: EditedModels) -> Iterator[Claim]:
    activations, targets = models["activations"], np.eye(3)[1:]

    def claim(loss: Any, output: str) -> Claim:
        bend = activations.softmax if output == "softmax" else activations.ACTIVATIONS[output].apply
        return Claim(
            loss.delta,
            lambda z: loss.value(output, z, bend(z), targets),
            lambda z: loss.delta(output, z, bend(z), targets),
            SUMS,
            lambda at: f"For a {output} output with z = {number(SUMS.item(at))} and target {targets.item(at):g}",
        )

    for name, loss in models["losses"].LOSSES.items():
        outputs = ["sigmoid", "tanh", "softmax"] + ["linear"] * (name == "squared")
        yield from (claim(loss, output) for output in outputs)


def _network(models: EditedModels) -> Iterator[Claim]:
    """Layer by layer from the last, since a mistake spoils every layer that it is passed back to."""
    module, rng = models["network"], np.random.default_rng(0)
    network = module.Network((2, 3, 2, 1))
    parameters, x = rng.normal(size=module.count_parameters(network)), rng.normal(size=(3, 2))
    targets = np.array([[1.0], [0.0], [1.0]])

    def loss_with(places: Array, values: Array) -> Any:
        changed = parameters.copy()
        changed[places] = values
        _, sums, activations = module.forward(network, module.layers_of(network, changed), x)
        return models["losses"].LOSSES[network.loss].value(network.output, sums[-1], activations[-1], targets).mean()

    layers, gradient = module.layers_of(network, parameters), np.zeros_like(parameters)
    signals = module.forward(network, layers, x)
    deltas = module.backward(network, layers, signals, module.output_delta(network, signals, targets))
    module.fill_gradient(network, module.layers_of(network, gradient), signals, deltas)
    suspects = (module.backward, module.fill_gradient, module.output_delta, module.forward)
    blamed = next((function for function in suspects if unwrap(function) is not function), module.backward)

    def claim(name: str, layer: Any) -> Claim:
        places = np.append(layer.weights, layer.biases)
        return Claim(
            blamed,
            partial(loss_with, places),
            lambda _: gradient[places],
            parameters[places],
            lambda at: f"For a {'weight' if at < layer.weights.size else 'bias'} of the {name} of a 2-3-2-1 network",
        )

    names = ("output layer", "second hidden layer", "first hidden layer")
    return map(claim, names, reversed(module.layers_of(network, np.arange(len(parameters)))))


CLAIMS = {"linear": _linear, "surfaces": _surfaces, "activations": _activations, "losses": _losses, "network": _network}
