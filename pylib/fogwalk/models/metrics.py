"""Scores that a person can read, and what a model that has learned nothing would score.

Classes are numbered 0, 1, 2 and so on. The truth always comes first.
"""

import numpy as np

from .arrays import Array


def paired_up(truth: Array, guesses: Array) -> tuple[Array, Array]:
    """Both as flat lists, because numpy would compare a column with a row every way round."""
    truth, guesses = np.ravel(truth), np.ravel(guesses)
    if len(truth) != len(guesses):
        raise ValueError(f"There are {len(truth)} right answers but {len(guesses)} guesses.")
    if len(truth) == 0:
        raise ValueError("There are no examples to score.")
    return truth, guesses


def accuracy(truth: Array, guesses: Array) -> float:
    """The share of guesses that are right."""
    truth, guesses = paired_up(truth, guesses)
    return int(np.count_nonzero(truth == guesses)) / len(truth)


def rmse(truth: Array, guesses: Array) -> float:
    """Root mean squared error: the size of a typical miss, in the data's own units."""
    truth, guesses = paired_up(truth, guesses)
    return float(np.sqrt(np.mean((guesses.astype(float) - truth) ** 2)))


def confusion_matrix(truth: Array, guesses: Array, classes: int) -> Array:
    """Counts: row i, column j is how many examples of class i were called class j."""
    truth, guesses = paired_up(truth, guesses)
    if min(truth.min(), guesses.min()) < 0 or max(truth.max(), guesses.max()) >= classes:
        raise ValueError(f"Classes must be numbered from 0 to {classes - 1}.")
    cells = truth.astype(int) * classes + guesses.astype(int)
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


def precision(confusion: Array, positive: int = 1) -> float | None:
    """Of the alarms raised, the share that were real. None if there were no alarms."""
    alarms = confusion[:, positive].sum()
    return float(confusion[positive, positive] / alarms) if alarms else None


def recall(confusion: Array, positive: int = 1) -> float | None:
    """Of the real cases, the share that were caught. None if there were no cases."""
    cases = confusion[positive].sum()
    return float(confusion[positive, positive] / cases) if cases else None


def baseline_accuracy(training_truth: Array, truth: Array) -> float:
    """The score for always guessing the class that was commonest in training."""
    commonest = np.bincount(np.ravel(training_truth).astype(int)).argmax()
    return accuracy(truth, np.full(np.shape(truth), commonest))


def baseline_rmse(training_truth: Array, truth: Array) -> float:
    """The score for always guessing the training average."""
    return rmse(truth, np.full(np.shape(truth), np.mean(training_truth)))
