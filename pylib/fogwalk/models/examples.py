"""Questions with their right answers, in the form that a network reads."""

from typing import NamedTuple

import numpy as np

from .arrays import Array
from .network import Network


class Examples(NamedTuple):
    inputs: Array  # (examples, inputs); a large one-hot table can be bool, to save memory
    targets: Array  # (examples, outputs)
    importance: Array | None = None  # (examples,): multiplies each example's loss


def pick_rows(examples: Examples, rows: Array) -> Examples:
    """The examples with these row numbers."""
    inputs, targets, importance = examples
    return Examples(inputs.take(rows, 0), targets.take(rows, 0), None if importance is None else importance[rows])


def check_examples(network: Network, examples: Examples) -> None:
    """Refuse shapes that numpy would quietly stretch into a wrong answer."""
    inputs, targets, importance = examples
    count = len(inputs)
    if count == 0:
        raise ValueError("There are no examples.")
    if inputs.shape != (count, network.sizes[0]):
        raise ValueError(f"The inputs should have shape {(count, network.sizes[0])}, not {inputs.shape}.")
    if targets.shape != (count, network.sizes[-1]):
        raise ValueError(f"The targets should have shape {(count, network.sizes[-1])}, not {targets.shape}.")
    if importance is not None and importance.shape != (count,):
        raise ValueError(f"The importance should have shape {(count,)}, not {importance.shape}.")


def one_hot(labels: Array, classes: int) -> Array:
    """Gives each label a row of its own, true in that label's column and false elsewhere."""
    return np.equal(labels[..., None], np.arange(classes))


def class_targets(network: Network, labels: Array) -> Array:
    """What the network should answer for classes numbered 0, 1, 2 and so on."""
    outputs = network.sizes[-1]
    if np.any((labels < 0) | (labels >= max(outputs, 2))):
        raise ValueError(f"This network's classes are numbered from 0 to {max(outputs, 2) - 1}.")
    is_class = one_hot(labels, outputs) if outputs > 1 else labels[:, None] == 1
    return np.where(is_class, 1.0, -1.0 if network.output == "tanh" else 0.0)


def chosen_classes(network: Network, predictions: Array) -> Array:
    """The class that each row of predictions favours."""
    if network.sizes[-1] > 1:
        return predictions.argmax(axis=1)
    return (predictions[:, 0] >= (0.0 if network.output == "tanh" else 0.5)).astype(int)


def balanced_importance(labels: Array) -> Array:
    """Makes every class count equally, however rare it is. The average importance stays 1."""
    counts = np.bincount(labels)
    return len(labels) / (np.count_nonzero(counts) * counts[labels])
