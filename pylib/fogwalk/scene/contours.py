"""Contour lines of a grid of heights, by marching squares."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .marks import Grid, Segments


def contours(x: Grid, y: Grid, heights: Grid, levels: Sequence[float] | Grid, **style: Any) -> Segments:
    """Where the ground crosses each level. `heights[row, column]` is the finite height at `x[column]`, `y[row]`."""
    levels = np.asarray(levels, float)
    # Each cell's corners, anticlockwise from the first. Edge k runs from corner k to the next.
    right, up = np.array([0, 1, 1, 0]), np.array([0, 0, 1, 1])
    corners = np.array([heights[:-1, :-1], heights[:-1, 1:], heights[1:, 1:], heights[1:, :-1]])
    each = levels[:, None, None]
    which, row, column = np.nonzero((corners.min(axis=0) < each) & (each <= corners.max(axis=0)))
    rise = corners[:, row, column].T - levels[which, None]
    above = rise >= 0

    # A level crosses two edges of a cell, or all four at a saddle, so the crossings pair off in order.
    # At a saddle, starting from the second edge pairs them the other way; the cell's centre says which is right.
    first_edge = (rise.sum(axis=1) >= 0) != above[:, 0]
    edges = (np.arange(4) + first_edge[:, None]) % 4
    cells = np.arange(len(rise))[:, None]
    cell, place = np.nonzero(above[cells, edges] != above[cells, (edges + 1) % 4])
    start = edges[cell, place]
    end = (start + 1) % 4
    share = rise[cell, start] / (rise[cell, start] - rise[cell, end])
    across = x[column[cell] + right[start]] * (1 - share) + x[column[cell] + right[end]] * share
    along = y[row[cell] + up[start]] * (1 - share) + y[row[cell] + up[end]] * share
    return Segments(across[::2], along[::2], across[1::2], along[1::2], **style)
