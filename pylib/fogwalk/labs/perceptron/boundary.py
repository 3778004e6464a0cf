"""Where the score is zero, and the red and blue ground on either side."""

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.scene import Labels, Line, Mark, Segments, band

TINY = 1e-9


def _trace(weights: Array, extent: float) -> tuple[Array, Array, Array]:
    """Solve w₁x₁ + w₂x₂ + w₃x₁x₂ + b = 0 for x₂. Also says where blue lies above the answer."""
    w1, w2, w3, b = weights if len(weights) == 4 else (weights[0], weights[1], 0.0, weights[2])
    w2 = w2 if abs(w2) > TINY else TINY  # an upright line becomes a very steep one
    edge = 1.05 * extent
    grid = np.linspace(-edge, edge, 60 if w3 else 2)
    # Solving for x₁ as well puts samples on the steep parts.
    steep = -(w2 * grid + b) / _away_from_zero(w1 + w3 * grid)
    x1 = np.sort(np.append(grid, steep.clip(-edge, edge)))
    lift = _away_from_zero(w2 + w3 * x1)
    return x1, (-(w1 * x1 + b) / lift).clip(-edge, edge), lift > 0


def _away_from_zero(values: Array) -> Array:
    return np.where(values == 0, TINY, values)


def regions(weights: Array, extent: float) -> list[Mark]:
    x1, x2, blue_above = _trace(weights, extent)
    blue_edge = np.where(blue_above, 1.05, -1.05) * extent
    return [band(x1, x2, blue_edge, color="blue", alpha=0.11), band(x1, x2, -blue_edge, color="red", alpha=0.11)]


def line(weights: Array, extent: float) -> Line:
    x1, x2, blue_above = _trace(weights, extent)
    jumps = np.flatnonzero(blue_above[1:] != blue_above[:-1]) + 1
    return Line(np.insert(x1, jumps, np.nan), np.insert(x2, jumps, np.nan), "model", 2.5)


def normal(weights: Array, extent: float) -> list[Mark]:
    """The direction of w, standing on a straight boundary where that is nearest the origin."""
    length = float(np.hypot(*weights[:2]))
    if len(weights) == 4 or length < TINY:
        return []
    direction = weights[:2] / length
    foot = -weights[2] / length * direction
    tip, name = (foot + share * extent * direction for share in (0.3, 0.37))
    return [
        Segments(foot[0], foot[1], tip[0], tip[1], "model", 2.5, arrow=True),
        Labels(name[0], name[1], "w", "model", 15, bold=True),
    ]
