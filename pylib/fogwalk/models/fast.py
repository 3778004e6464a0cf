"""Ordinary arithmetic in the forms that run fastest in a browser. There is no machine learning in this file."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from .arrays import Array

# numpy converts a plain 1 to an array every time it meets one, which takes as long as a small sum does.
ZERO = np.array(0.0)
ONE = np.array(1.0)


def large_product(left: Array, right: Array, out: Array | None = None) -> Array:
    """The same as `left @ right`. WebAssembly has no tuned matrix library, and einsum copes better with a large one."""
    return np.einsum("ij,jk->ik", left, right, out=out)


@lru_cache(maxsize=32)
def quickest_product(sizes: tuple[int, ...], rows: int) -> Callable[..., Array]:
    """A function for `left @ right` that suits layers of these sizes. A third argument receives the result."""
    largest = max(inputs * units for inputs, units in pairwise(sizes))
    if largest * rows <= 1000:
        return np.ndarray.dot  # slow arithmetic, but the quickest to call
    return np.matmul if largest < 8000 else large_product


@lru_cache(maxsize=8)
def row_of_ones(count: int) -> Array:
    """`row_of_ones(len(table)).dot(table)` is `table.sum(axis=0)`, in half the time."""
    ones = np.ones(count)
    ones.flags.writeable = False  # every caller is given the same one
    return ones


def flush_tiny(values: Array) -> Array:
    """Round vanishingly small numbers to zero: processors are many times slower on those near 1e-308."""
    return np.where(np.abs(values) < 1e-100, ZERO, values)
