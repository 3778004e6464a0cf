"""Ways to turn a gradient into a step downhill.

An optimiser knows nothing about the model. It is given the parameters, their gradient and its own memory of
earlier steps, and it returns new parameters and new memory. Each parameter is treated on its own, so the same code
moves one number, all the weights of a network, or a hundred balls at once.

`beta` is the share of its speed that an optimiser keeps from one step to the next. Those with no speed ignore it.
"""

from collections.abc import Callable

import numpy as np

from .arrays import Array

Optimiser = Callable[[Array, Array, Array, float, float], tuple[Array, Array]]

RMSPROP_DECAY = 0.9  # it remembers about ten steps
ADAM_DECAY = 0.999  # it remembers about a thousand
EPSILON = 1e-8  # keeps a division safe where the ground is flat


def descent(parameters: Array, gradient: Array, memory: Array, rate: float, beta: float) -> tuple[Array, Array]:
    """The gradient points uphill, so step the other way."""
    return parameters - rate * gradient, memory


def momentum(parameters: Array, gradient: Array, velocity: Array, rate: float, beta: float) -> tuple[Array, Array]:
    """Roll like a ball: pushes that agree add up, and pushes that zigzag cancel."""
    velocity = beta * velocity - rate * gradient
    return parameters + velocity, velocity


def nesterov(parameters: Array, gradient: Array, velocity: Array, rate: float, beta: float) -> tuple[Array, Array]:
    """Momentum that looks ahead: it stands where its speed is about to carry it, and so it brakes sooner."""
    push = rate * gradient
    velocity = beta * velocity - push
    return parameters - push + beta * velocity, velocity


def rmsprop(parameters: Array, gradient: Array, square: Array, rate: float, beta: float) -> tuple[Array, Array]:
    """Divide each gradient by its usual size, so that steep and gentle directions move equally fast."""
    square = RMSPROP_DECAY * square + (1 - RMSPROP_DECAY) * gradient * gradient
    return parameters - rate * gradient / (np.sqrt(square) + EPSILON), square


def adam(parameters: Array, gradient: Array, memory: Array, rate: float, beta: float) -> tuple[Array, Array]:
    """Both ideas at once: follow the average gradient, divided by its usual size."""
    mean = beta * memory[0] + (1 - beta) * gradient
    square = ADAM_DECAY * memory[1] + (1 - ADAM_DECAY) * gradient * gradient
    steps = memory[2] + 1.0
    # Both averages start from zero, so at first they are too small. This factor makes up for it, and fades to 1.
    warm_up = (1 - ADAM_DECAY ** steps.flat[0]) ** 0.5 / (1 - beta ** steps.flat[0])
    return parameters - rate * warm_up * mean / (np.sqrt(square) + EPSILON), np.array([mean, square, steps])


OPTIMISERS: dict[str, Optimiser] = {
    "descent": descent,
    "momentum": momentum,
    "nesterov": nesterov,
    "rmsprop": rmsprop,
    "adam": adam,
}


def fresh_memory(optimiser: str, parameters: Array) -> Array:
    """The memory of an optimiser that has taken no step. One optimiser's memory means nothing to another."""
    shape = np.shape(parameters)
    return np.zeros((3, *shape) if optimiser == "adam" else shape)
