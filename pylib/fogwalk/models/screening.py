"""Choosing a few columns out of many. This is learning too: it reads the answers, so it must not see held-out rows."""

import numpy as np

from .arrays import Array


def links(columns: Array, labels: Array) -> Array:
    """Each column's correlation with the labels: near 1 or -1 if they move together, near 0 if they do not."""
    columns = columns - columns.mean(axis=0)
    labels = labels - labels.mean()
    return labels.dot(columns) / np.sqrt((columns * columns).sum(axis=0) * labels.dot(labels))


def strongest(link: Array, count: int) -> Array:
    """The numbers of the columns with the strongest links, in either direction."""
    return np.argsort(-np.abs(link), kind="stable")[:count]
