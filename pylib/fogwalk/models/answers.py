"""Using a network without changing it: its predictions, and its loss."""

from collections.abc import Iterator, Sequence

import numpy as np

from .arrays import Array
from .examples import Examples, check_examples
from .losses import LOSSES
from .network import Network, Signals, forward, layers_of

BLOCK = 512  # rows at a time: the signals of a whole large table would not fit in memory


def forward_in_blocks(network: Network, parameters: Array, x: Array, masks: Sequence[Array] = ()) -> Iterator[Signals]:
    """The signals for each block of rows in turn. Each mask has one number for each unit of its hidden layer."""
    layers = layers_of(network, parameters)
    for start in range(0, max(len(x), 1), BLOCK):
        yield forward(network, layers, np.asarray(x[start : start + BLOCK], float), masks)


def predict(network: Network, parameters: Array, x: Array, masks: Sequence[Array] = ()) -> Array:
    """The network's answers: a row for each row of `x`, and a column for each output."""
    return np.concatenate([signals.activations[-1] for signals in forward_in_blocks(network, parameters, x, masks)])


def predict_with_loss(
    network: Network, parameters: Array, examples: Examples, masks: Sequence[Array] = ()
) -> tuple[Array, float]:
    """The network's answers to these examples, and its average loss on them."""
    check_examples(network, examples)
    blocks = forward_in_blocks(network, parameters, examples.inputs, masks)
    sums, activations = zip(*((signals.sums[-1], signals.activations[-1]) for signals in blocks), strict=True)
    predictions = np.concatenate(activations)
    losses = LOSSES[network.loss].value(network.output, np.concatenate(sums), predictions, examples.targets)
    if examples.importance is not None:
        losses = losses * examples.importance
    return predictions, float(losses.sum()) / len(losses)


def mean_loss(network: Network, parameters: Array, examples: Examples, masks: Sequence[Array] = ()) -> float:
    return predict_with_loss(network, parameters, examples, masks)[1]
