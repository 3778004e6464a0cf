"""A curve through points, by least squares. There are no steps: the best coefficients are solved for at once.

x must lie between −1 and 1. The degree says how flexible the curve is: 0 is flat, 1 a line, 2 a parabola.
"""

import numpy as np

from .arrays import Array


def legendre(x: Array, degree: int) -> Array:
    """The shapes that the curve is mixed from: one row per point, and one column per degree.

    Plain powers would give the same curves, but x¹⁸ and x²⁰ look so alike that rounding spoils the solve.
    Legendre's polynomials all stay between −1 and 1, and each looks quite unlike the others.
    """
    shapes = [np.ones_like(x), x]
    for k in range(1, degree):
        shapes.append(((2 * k + 1) * x * shapes[k] - k * shapes[k - 1]) / (k + 1))
    return np.array(shapes[: degree + 1]).T


def predict(coefficients: Array, x: Array) -> Array:
    return legendre(x, len(coefficients) - 1) @ coefficients


def mean_squared_error(prediction: Array, y: Array) -> float:
    return float(np.mean((prediction - y) ** 2))


def fit(x: Array, y: Array, degree: int, ridge: float = 0.0) -> Array:
    """The coefficients with the lowest mean squared error + ridge × the sum of their squares.

    If y has several columns, each gets its own column of coefficients.
    """
    shapes = legendre(x, degree)
    # The penalty acts as extra points, each asking one coefficient to be 0. The first only sets the height: it is free.
    penalty = np.sqrt(ridge * len(x)) * np.eye(degree + 1)[1:]
    zeros = np.zeros((degree, *y.shape[1:]))
    return np.linalg.lstsq(np.vstack([shapes, penalty]), np.concatenate([y, zeros]))[0]


def highest_degree(x: Array, limit: int) -> int:
    """n points pin down a curve of degree n − 1, or less if some of them are almost at the same x."""
    degree = min(limit, len(x) - 1)
    while degree > 0 and np.linalg.cond(legendre(x, degree)) > 1e8:
        degree -= 1
    return max(degree, 0)


def bias_and_variance(curves: Array, truth: Array) -> tuple[float, float]:
    """Given one column per refit: how far their average is from the truth, and how far they are from their average."""
    average = curves.mean(axis=1)
    return mean_squared_error(average, truth), mean_squared_error(curves, average[:, None])
