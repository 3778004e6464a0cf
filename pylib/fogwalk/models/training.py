"""The loop that teaches a network: predict, measure the loss, find the gradient, update."""

import numpy as np

from .arrays import Array
from .examples import Examples, check_examples, pick_rows
from .fast import flush_tiny
from .network import Network, backward, fill_gradient, forward, layers_of, output_delta
from .optimisers import OPTIMISERS
from .penalties import already_cut, shrink_l1, shrink_l2, weight_marks


def train_epoch(
    network: Network,
    parameters: Array,
    memory: Array,
    examples: Examples,
    rate: float,
    batch_size: int,
    rng: np.random.Generator,
    *,
    optimiser: str = "descent",
    beta: float = 0.9,
    penalty: str = "none",
    strength: float = 0.0,
    dropout: float = 0.0,
) -> tuple[Array, Array]:
    """Learn from every example once, in a new random order. Returns new parameters and new optimiser memory."""
    check_examples(network, examples)
    if batch_size < 1:
        raise ValueError(f"A batch needs at least one example, not {batch_size}.")
    if penalty not in ("none", "l1", "l2"):
        raise ValueError(f"The penalty must be none, l1 or l2, not {penalty!r}.")
    if not 0 <= dropout < 1:
        raise ValueError(f"Dropout must be at least 0 and less than 1, not {dropout}.")

    update = OPTIMISERS[optimiser]
    parameters = parameters.astype(float)  # a copy, so the caller's stay as they were
    gradient = np.zeros_like(parameters)
    layers = layers_of(network, parameters)
    gradient_layers = layers_of(network, gradient)
    if penalty != "none":
        pull = rate * strength * weight_marks(network)
        cut = already_cut(parameters, pull)

    order = rng.permutation(len(examples.inputs))
    for start in range(0, len(order), batch_size):
        x, targets, importance = pick_rows(examples, order[start : start + batch_size])
        masks = dropout_masks(network, len(x), dropout, rng) if dropout else ()

        # Predict.
        signals = forward(network, layers, np.asarray(x, float), masks)
        # Loss. To go downhill we need only its slope.
        delta = output_delta(network, signals, targets, importance)
        # Gradient.
        deltas = backward(network, layers, signals, delta, masks)
        fill_gradient(network, gradient_layers, signals, deltas)
        # Update.
        stepped, memory = update(parameters, gradient, memory, rate, beta)
        if penalty == "l2":
            stepped = shrink_l2(parameters, stepped, pull)
        elif penalty == "l1":
            stepped, cut = shrink_l1(parameters, stepped, pull, cut)
        parameters[...] = stepped  # writing into the same vector changes the layers too
    return flush_tiny(parameters), flush_tiny(memory)


def dropout_masks(network: Network, count: int, dropout: float, rng: np.random.Generator) -> list[Array]:
    """Silence a random share of the hidden units for each example, so that no unit can lean on another.

    The rest speak up to keep the total the same on average, so nothing needs adjusting when training is over.
    """
    return [(rng.random((count, units)) >= dropout) / (1 - dropout) for units in network.sizes[1:-1]]
