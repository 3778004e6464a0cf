"""Ordinary arithmetic in the forms that run fastest in a browser. There is no machine learning in this file."""

import numpy as np

from .arrays import Array

# numpy converts a plain 1 to an array every time it meets one, which takes as long as a small sum does.
ZERO = np.array(0.0)
ONE = np.array(1.0)


def matrix_product(left: Array, right: Array) -> Array:
    """The same as `left @ right`."""
    product: Array
    if left.size * right.shape[1] < 2000:
        product = left.dot(right)
    elif right.size < 8000:
        product = left @ right
    else:
        product = np.einsum("ij,jk->ik", left, right)
    return product


def flush_tiny(values: Array) -> Array:
    """Round vanishingly small numbers to zero: processors are many times slower on those near 1e-308."""
    return np.where(np.abs(values) < 1e-100, ZERO, values)
