"""Ordinary arithmetic in the forms that run fastest in a browser. There is no machine learning in this file."""

import sys
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np

from .arrays import Array

# numpy converts a plain 1 to an array every time it meets one, which takes as long as a small sum does.
ZERO = np.array(0.0)
ONE = np.array(1.0)
TWO = np.array(2.0)

IN_BROWSER = sys.platform == "emscripten"  # elsewhere numpy has tuned routines, which nothing here can beat
LONG_ROW = 48
FEW = 1 / 12  # as a share of all the numbers
MANY = 256 if IN_BROWSER else float("inf")


def large_product(left: Array, right: Array, out: Array | None = None) -> Array:
    """The same as `left @ right`. einsum is quicker when it can run along a long row whose numbers lie side by side."""
    inner, columns = right.shape
    if columns >= LONG_ROW and right.flags.c_contiguous:
        if inner >= 2 * LONG_ROW and out is None and np.count_nonzero(used := left != ZERO) < left.size * FEW:
            return sparse_product(left, used, right)
        return np.einsum("ij,jk->ik", left, right, out=out)
    if inner >= LONG_ROW and columns >= 8:
        return np.einsum("ij,kj->ik", np.ascontiguousarray(left), np.ascontiguousarray(right.T), out=out)
    return np.matmul(left, right, out)


def sparse_product(left: Array, used: Array, right: Array) -> Array:
    """The same as `left @ right`, where `left` is zero except at the few places `used`, as one-hot inputs are."""
    rows, columns = np.divmod(np.flatnonzero(used), left.shape[1])
    turns = np.arange(len(rows)) - rows.searchsorted(rows)  # 0 for a row's first, 1 for its second, and so on
    shape = len(left), turns.max(initial=0) + 1
    if shape[1] > left.shape[1] * 2 * FEW:
        return np.einsum("ij,jk->ik", left, right)  # one crowded row would pad all the others
    picks, amounts = np.zeros(shape, int), np.zeros(shape)
    picks[rows, turns], amounts[rows, turns] = columns, left[rows, columns]
    return np.einsum("ij,ijk->ik", amounts, right.take(picks, axis=0))


@lru_cache(maxsize=32)
def quickest_product(sizes: tuple[int, ...], rows: int) -> Callable[..., Array]:
    """A function for `left @ right` that suits layers of these sizes. A third argument receives the result."""
    largest = max(inputs * units for inputs, units in pairwise(sizes))
    if largest * rows <= 1000:
        return np.ndarray.dot  # slow arithmetic, but the quickest to call
    return large_product if IN_BROWSER and max(sizes) >= LONG_ROW else np.matmul


def quick_tanh(z: Array) -> Array:
    """The same as `np.tanh(z)`. By way of exp, many numbers take half the time; where exp overflows, this gives 1."""
    if z.size < MANY:
        return np.tanh(z)
    result = np.exp(z + z)
    result += ONE
    np.divide(TWO, result, result)
    return np.subtract(ONE, result, result)


@lru_cache(maxsize=8)
def row_of_ones(count: int) -> Array:
    """`row_of_ones(len(table)).dot(table)` is `table.sum(axis=0)`, in half the time."""
    ones = np.ones(count)
    ones.flags.writeable = False  # every caller is given the same one
    return ones


def flush_tiny(values: Array) -> Array:
    """Round vanishingly small numbers to zero: processors are many times slower on those near 1e-308."""
    return np.where(np.abs(values) < 1e-100, ZERO, values)
