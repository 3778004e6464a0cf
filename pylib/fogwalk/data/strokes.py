"""Turns pen strokes into 8 × 8 pixels that look like the bundled digits.

Those were fitted to a 32 × 32 black-and-white grid, and the ink in each 4 × 4 block was counted.
"""

import numpy as np

from fogwalk.models.arrays import Array

SIDE, BLOCK = 8, 4
FINE = SIDE * BLOCK
# In cells of the fine grid.
WIDEST = 20
PEN = 2.1  # radius
EXTRA_PEN = 4  # for the narrowest drawings: the bundled 1s are far fatter than the other digits
NARROW = 0.4  # width over height, below which the pen starts to grow
LEAN = 0.1  # to the right, whatever the writer's own slant
MOST_SLANT = 0.5
SAMPLES = 400


def to_pixels(points: Array) -> Array:
    """64 pixels from 0 to 16. Each row of `points` is (across, down, 1 where a stroke starts), in any units.

    The drawing's place, size and slant make no difference.
    """
    if not len(points):
        return np.zeros(SIDE * SIDE)
    x, y = _trace(points)
    slant = (x @ y) / (y @ y + 1e-12)
    x = x - y * (np.clip(slant, -MOST_SLANT, MOST_SLANT) + LEAN)
    width = max(np.ptp(x), 1e-9)
    height = max(np.ptp(y), width / 2)  # a dash stays a dash
    pen = PEN + EXTRA_PEN * max(0, 1 - width / height / NARROW)
    scale = (FINE - 0.5 - 2 * pen) / height
    across = _centred(x) * min(scale, (WIDEST - 2 * pen) / width)
    ink = _ink(across, _centred(y) * scale, pen)
    return np.ravel(ink.reshape(SIDE, BLOCK, SIDE, BLOCK).sum(axis=(1, 3)))


def _trace(points: Array) -> tuple[Array, Array]:
    """Evenly spaced places along the strokes, measured from their average, so that the pen's speed does not count."""
    x, y, starts = points.T
    lengths = np.hypot(np.diff(x), np.diff(y)) * (starts[1:] == 0)
    along = np.concatenate([[0], np.cumsum(lengths)])
    places = np.linspace(0, along[-1], SAMPLES)
    x, y = np.interp(places, along, x), np.interp(places, along, y)
    return x - x.mean(), y - y.mean()


def _centred(values: Array) -> Array:
    return values - float(values.min() + values.max()) / 2


def _ink(across: Array, down: Array, pen: float) -> Array:
    """The fine grid, with a round dab of the pen at each place. Places are measured from its middle."""
    reach = int(pen) + 1
    up, right = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    dab = np.hypot(up, right) <= pen
    rows = (down + FINE / 2).astype(int)[:, None] + up[dab]
    columns = (across + FINE / 2).astype(int)[:, None] + right[dab]
    grid = np.zeros((FINE, FINE))
    grid[rows.clip(0, FINE - 1), columns.clip(0, FINE - 1)] = 1
    return grid
