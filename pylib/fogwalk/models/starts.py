"""The weights that a network starts from. Too small and the signal fades layer by layer; too large and it saturates."""

from collections.abc import Callable

import numpy as np

from .arrays import Array
from .network import Network, count_parameters, layers_of

# Each draws one layer's weights, given how many inputs and units the layer has.
STARTS: dict[str, Callable[[np.random.Generator, int, int], Array]] = {
    # Units that start alike get the same gradient, so they stay alike for ever.
    "zero": lambda rng, inputs, units: np.zeros((inputs, units)),
    "small": lambda rng, inputs, units: rng.normal(0, 0.01, (inputs, units)),
    "playground": lambda rng, inputs, units: rng.uniform(-0.5, 0.5, (inputs, units)),
    # Keeps signals about the same size from layer to layer, forward and backward.
    "xavier": lambda rng, inputs, units: rng.normal(0, (2 / (inputs + units)) ** 0.5, (inputs, units)),
    # The same for ReLU, which drops half of the signal.
    "he": lambda rng, inputs, units: rng.normal(0, (2 / inputs) ** 0.5, (inputs, units)),
    "large": lambda rng, inputs, units: rng.normal(0, 3, (inputs, units)),
}


def starting_parameters(network: Network, rng: np.random.Generator, start: str = "xavier") -> Array:
    """Random weights, and biases of 0 (or of 0.1, as TensorFlow Playground has them)."""
    parameters = np.zeros(count_parameters(network))
    for weights, biases in layers_of(network, parameters):
        weights[:] = STARTS[start](rng, *weights.shape)
        biases[:] = 0.1 if start == "playground" else 0.0
    return parameters
