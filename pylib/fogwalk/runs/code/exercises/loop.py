"""Exercises on the parts of the training loop: a loss, a gradient and an update."""

import numpy as np

from fogwalk.models.arrays import Array

from ..guard import Function
from .exercise import Case, Exercise, numbers, share

UPHILL = "The sign is the wrong way round: this steps uphill."
NO_RATE = "The learning rate is missing."
SUM = "This is the sum over the sales, where the mean is wanted."


def _sales(rng: np.random.Generator, *names: str) -> Case:
    count = rng.integers(2, 6)
    return {name: np.abs(numbers(rng, count)) for name in names}


def _three_steps(optimiser: Function, case: Case) -> Array:
    """Only where the ball goes counts, since there is more than one right way to keep a velocity."""
    parameters, velocity, path = case["parameters"], np.zeros_like(case["parameters"]), []
    for gradient in case["gradients"]:
        parameters, velocity = optimiser(parameters, gradient, velocity, case["rate"], case["beta"])
        path.append(parameters)
    return np.array(path)


def _ball(rng: np.random.Generator) -> Case:
    count = rng.integers(1, 4)
    return {
        "parameters": numbers(rng, count),
        "gradients": numbers(rng, 3, count),
        "rate": share(rng),
        "beta": share(rng),
    }


def _rolled(keep: float, push: float, parameters: Array, gradients: Array) -> Array:
    velocities = [-push * gradients[0]]
    for gradient in gradients[1:]:
        velocities.append(keep * velocities[-1] - push * gradient)
    path: Array = parameters + np.cumsum(velocities, axis=0)
    return path


def _point(rng: np.random.Generator) -> Case:
    count, label = rng.integers(3, 5), float(rng.choice([-1, 1]))
    point = np.append(numbers(rng, count - 1), 1.0)
    return {"weights": numbers(rng, count), "point": point, "label": label, "rate": share(rng)}


EXERCISES = (
    Exercise(
        "write-mse",
        "houses",
        "linear",
        "The mean squared error",
        "Write mean_loss. Given each sale's prediction and its real price y, return the mean of the squared errors.",
        (
            "prediction - y is an array with one error for each sale.",
            "error**2 squares them all, and np.mean makes one number of them.",
        ),
        "mean_loss",
        lambda rng: _sales(rng, "prediction", "y") | {"kind": "mse"},
        {
            SUM: lambda right, y, **_: right * len(y),
            "This is half of it. This lab's loss has no ½.": lambda right, **_: right / 2,
            "This is the square root of the loss.": lambda right, **_: right**0.5,
            "The errors are not squared, so they can cancel.": lambda _, prediction, y, kind: np.mean(prediction - y),
            "Square each error first, and then take the mean.": lambda _, prediction, y, kind: (
                np.mean(prediction - y) ** 2
            ),
        },
        given="""
            if kind == "mae":
                return float(np.mean(np.abs(prediction - y)))
        """,
    ),
    Exercise(
        "write-mse-gradient",
        "houses",
        "linear",
        "The gradient of the loss",
        "Write slope: how fast the mean squared error rises as w rises. Each prediction is w × x.",
        (
            "Take one sale. When its error grows a little, error² grows 2 × error times as much.",
            "When w grows a little, that sale's error grows x times as much. Multiply the two.",
            "The loss is a mean over the sales, so its slope is the mean of 2 × error × x.",
        ),
        "slope",
        lambda rng: _sales(rng, "prediction", "x", "y") | {"kind": "mse"},
        {
            "The sign is the wrong way round. The error is prediction − y.": lambda right, **_: -right,
            "A factor of 2 is missing. It comes from the square.": lambda right, **_: right / 2,
            SUM: lambda right, y, **_: right * len(y),
            "The factor x is missing: a larger house's prediction moves faster.": (
                lambda _, prediction, x, y, kind: np.mean(2 * (prediction - y))
            ),
        },
        given="""
            if kind == "mae":
                return float(np.mean(np.sign(prediction - y) * x))
        """,
    ),
    Exercise(
        "write-update",
        "houses",
        "linear",
        "The update",
        "Finish train_step. Work out new_w, one step downhill from w, "
        "and return Step(prediction, loss, gradient, new_w).",
        (
            "A positive gradient means that the loss rises as w rises. Which way should w go?",
            "The size of the step is rate × gradient. Take it away from w.",
        ),
        "train_step",
        lambda rng: {"w": numbers(rng), **_sales(rng, "x", "y"), "rate": share(rng), "kind": "mse"},
        {
            UPHILL: lambda right, w, **_: right._replace(new_w=2 * w - right.new_w),
            NO_RATE: lambda right, w, **_: right._replace(new_w=w - right.gradient),
            "This is the step alone. Add it to w.": lambda right, w, **_: right._replace(new_w=right.new_w - w),
            "The step follows the loss, where it should follow the gradient.": (
                lambda right, w, rate, **_: right._replace(new_w=w - rate * right.loss)
            ),
        },
        given="""
            prediction = predict(w, x)
            loss = mean_loss(prediction, y, kind)
            gradient = slope(prediction, x, y, kind)
        """,
    ),
    Exercise(
        "write-perceptron-update",
        "perceptron",
        "perceptron",
        "The perceptron's update",
        "Write correct. The point was scored wrongly, and its label is +1 or −1. Return the new weights.",
        (
            "Adding a point to the weights raises that point's score, and subtracting it lowers the score.",
            "Multiplying by the label chooses between adding and subtracting. The rate scales the change.",
        ),
        "correct",
        _point,
        {
            "The sign is the wrong way round: the score moves away from the label.": (
                lambda right, weights, **_: 2 * weights - right
            ),
            NO_RATE: lambda _, weights, point, label, rate: weights + label * point,
            "The label is missing: a red point must be subtracted.": (
                lambda _, weights, point, label, rate: weights + rate * point
            ),
            "This is the change alone. Add it to the weights.": lambda right, weights, **_: right - weights,
        },
    ),
    Exercise(
        "write-ravine-gradient",
        "landscape",
        "surfaces",
        "A gradient in two directions",
        "The ravine's height is 0.5 × (x − 2)² + 10 × y². Write ravine_gradient: "
        "return np.array([slope along x, slope along y]).",
        (
            "For the slope along x, hold y still. The part with y in it is then a constant, and has no slope.",
            "The slope of c × u² is 2 × c × u.",
        ),
        "ravine_gradient",
        lambda rng: dict(zip("xy", numbers(rng, 2, rng.integers(1, 4)), strict=True)),
        {
            "The sign is the wrong way round. A gradient points uphill.": lambda right, **_: -right,
            "A factor of 2 is missing. It comes from the square.": lambda right, **_: right / 2,
            "A factor of 2 is missing along y. It comes from the square.": lambda _, x, y: np.array([x - 2, 10 * y]),
            "The two slopes are swapped. The one along x comes first.": lambda right, **_: right[::-1],
        },
    ),
    Exercise(
        "write-momentum",
        "landscape",
        "optimisers",
        "Momentum",
        "Write momentum. Keep the share beta of the velocity, add a plain descent step to it, and move by the result. "
        "Return the new parameters and the new velocity. It is checked on where three steps from rest lead.",
        (
            "A plain descent step is −rate × gradient.",
            "The new velocity is beta × velocity, plus that step.",
            "Move by the new velocity, and return both: return parameters + velocity, velocity",
        ),
        "momentum",
        _ball,
        {
            UPHILL: lambda right, parameters, **_: 2 * parameters - right,
            "No speed is kept from step to step. Use the velocity, and return the new one.": (
                lambda _, rate, beta, **ball: _rolled(0, rate, **ball)
            ),
            "beta is missing, so the ball never slows.": lambda _, rate, beta, **ball: _rolled(1, rate, **ball),
            NO_RATE: lambda _, rate, beta, **ball: _rolled(beta, 1, **ball),
            "This averages the gradients. Here each push is added whole, with no (1 − beta).": (
                lambda _, rate, beta, **ball: _rolled(beta, rate * (1 - beta), **ball)
            ),
            "This moves by the old velocity. Update it first.": (
                lambda right, parameters, **_: np.array([parameters, *right[:-1]])
            ),
        },
        observe=_three_steps,
    ),
    Exercise(
        "write-q-update",
        "maze",
        "qlearning",
        "Learning from a reward",
        "Write update. A move's target is its reward, plus discount times the best value that follows it. "
        "Return the value after it has gone the share rate of the way to that target.",
        ("The error is target − value.", "Add rate × error to the value."),
        "update",
        lambda rng: {name: share(rng) for name in ("value", "reward", "best_next", "rate", "discount")},
        {
            "The sign is the wrong way round: this moves away from the target.": lambda right, value, **_: (
                2 * value - right
            ),
            NO_RATE: lambda right, value, rate, **_: value + (right - value) / rate,
            "The discount is missing.": (
                lambda _, value, reward, best_next, rate, discount: value + rate * (reward + best_next - value)
            ),
            "This adds a share of the target, where a share of target − value is wanted.": (
                lambda right, value, rate, **_: right + rate * value
            ),
        },
    ),
)
