"""Gradient descent a batch at a time, keeping every footprint.

A batch of all the examples gives the exact gradient, but only one step for the whole epoch. A small batch gives a
rough estimate, and many steps.
"""

import numpy as np

from .arrays import Array
from .examples import Examples, pick_rows
from .insight import backpropagate
from .network import Network
from .optimisers import descent


def walk_epoch(
    network: Network, parameters: Array, examples: Examples, rate: float, batch_size: int, rng: np.random.Generator
) -> Array:
    """Shuffle the examples and take one step for each batch. Returns the parameters after each step, one row each."""
    order = rng.permutation(len(examples.inputs))
    no_memory = np.zeros(0)
    path = []
    for start in range(0, len(order), batch_size):
        batch = pick_rows(examples, order[start : start + batch_size])
        # Predict, measure the loss and find its gradient, from this batch alone.
        gradient = backpropagate(network, parameters, batch).gradient
        # Update.
        parameters, _ = descent(parameters, gradient, no_memory, rate, 0.0)
        path.append(parameters)
    return np.array(path)
