"""Penalties that pull weights toward zero, so that a network keeps only those that earn their place.

As in TensorFlow Playground, the pull is added to each step, spares the biases, and is not part of the loss shown.
`before` and `after` are the parameters on either side of the optimiser's step. `pull` is the learning rate times
the penalty's strength for a weight, and 0 for a bias.
"""

import numpy as np

from .arrays import Array
from .network import Network, count_parameters, layers_of


def weight_marks(network: Network) -> Array:
    """A vector shaped like the parameters: 1 at each weight and 0 at each bias."""
    marks = np.zeros(count_parameters(network))
    for layer in layers_of(network, marks):
        layer.weights[:] = 1.0
    return marks


def shrink_l2(before: Array, after: Array, pull: Array) -> Array:
    """The penalty is half of each weight squared, so a weight loses a share of itself and never quite gets to 0."""
    return after - pull * before


def shrink_l1(before: Array, after: Array, pull: Array, cut: Array) -> tuple[Array, Array]:
    """The penalty is each weight's size, so all lose the same amount. One that is pulled past 0 is cut for good."""
    shrunk = after - pull * np.sign(before)
    cut = cut | (shrunk * after < 0.0)
    return np.where(cut, 0.0, shrunk), cut


def already_cut(parameters: Array, pull: Array) -> Array:
    """A weight of exactly 0 has been cut, unless the whole network is at a zero start."""
    return (pull > 0) & (parameters == 0) & parameters.any()
