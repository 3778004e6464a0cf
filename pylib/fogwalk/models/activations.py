"""The bend that a unit puts in its weighted sum, each beside its slope.

Without a bend, any number of layers is still one straight-line model. A slope is given both the sum `z` and the
activation `a` that came of it, because it is often quickest to work out from `a`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .fast import ONE, ZERO, quick_tanh


class Activation(NamedTuple):
    apply: Callable[[Array], Array]
    slope: Callable[[Array, Array], Array]


def tanh(z: Array) -> Array:
    """An S-curve from -1 to 1."""
    return quick_tanh(z)  # the same as np.tanh(z)


def tanh_slope(z: Array, a: Array) -> Array:
    return ONE - a * a


def sigmoid(z: Array) -> Array:
    """An S-curve from 0 to 1, which can be read as a probability."""
    return ONE / (ONE + np.exp(np.minimum(-z, 700.0)))  # exp overflows soon after 700


def sigmoid_slope(z: Array, a: Array) -> Array:
    return a * (ONE - a)


def relu(z: Array) -> Array:
    """Lets a positive sum through, and turns a negative one to 0."""
    return np.maximum(z, ZERO)


def relu_slope(z: Array, a: Array) -> Array:
    return np.sign(a)  # 1 where the unit is on, 0 where it is off


def linear(z: Array) -> Array:
    """No bend at all."""
    return z


def linear_slope(z: Array, a: Array) -> Array:
    return np.ones(z.shape)


ACTIVATIONS = {
    "tanh": Activation(tanh, tanh_slope),
    "sigmoid": Activation(sigmoid, sigmoid_slope),
    "relu": Activation(relu, relu_slope),
    "linear": Activation(linear, linear_slope),
}


def softmax(z: Array) -> Array:
    """Turns each row of scores into probabilities that add up to 1. It is for the last layer only."""
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift cancels out, and stops exp from overflowing
    return powers / powers.sum(axis=-1, keepdims=True)
