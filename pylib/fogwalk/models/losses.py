"""How wrong a network's answers are, and which way its last layer's sums should move.

In every function `output` names the last layer's activation, `z` holds that layer's sums and `a` its activations.
`z`, `a` and `targets` have a row for each example and a column for each output unit. A loss gives one number for each
example. Its delta is the slope of that number with respect to each sum, and is where backpropagation starts.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .activations import ACTIVATIONS
from .arrays import Array


class Loss(NamedTuple):
    value: Callable[[str, Array, Array, Array], Array]
    delta: Callable[[str, Array, Array, Array], Array]


def squared_error(output: str, z: Array, a: Array, targets: Array) -> Array:
    """Half the squared miss. The half cancels the 2 that comes from differentiating a square."""
    miss = a - targets
    return 0.5 * (miss * miss).sum(axis=1)


def squared_error_delta(output: str, z: Array, a: Array, targets: Array) -> Array:
    miss = a - targets
    if output == "softmax":  # raising one probability lowers all the others
        return a * (miss - (miss * a).sum(axis=1, keepdims=True))
    return miss * ACTIVATIONS[output].slope(z, a)


def cross_entropy(output: str, z: Array, a: Array, targets: Array) -> Array:
    """Minus the log of the probability given to the right answer.

    It is worked out from the sums, because a tiny probability rounds to 0, and 0 has no log.
    """
    if output == "softmax":
        z = z - z.max(axis=1, keepdims=True)
        return np.log(np.exp(z).sum(axis=1)) - (targets * z).sum(axis=1)
    if output == "tanh":  # tanh is a sigmoid, stretched to run from -1 to 1
        z, targets = 2 * z, (targets + 1) / 2
    elif output != "sigmoid":
        raise ValueError(f"Cross-entropy needs a probability, and a {output} output does not give one.")
    return (np.logaddexp(0, z) - targets * z).sum(axis=1)


def cross_entropy_delta(output: str, z: Array, a: Array, targets: Array) -> Array:
    """The log cancels the output's slope, so a unit that is sure and wrong still learns quickly."""
    return a - targets


LOSSES = {
    "squared": Loss(squared_error, squared_error_delta),
    "cross-entropy": Loss(cross_entropy, cross_entropy_delta),
}
