"""Generated points, as rows of (x₁, x₂, label)."""

from types import ModuleType

import numpy as np

from fogwalk.models.arrays import Array

COUNT = 30
OFFSET = 1.75  # of the gap from the origin: the bias has to be learned too, which takes several epochs
FAR_PAIR = ((9.0, 0.0, -1.0), (11.0, 0.0, 1.0))


def clouds(seed: int, gap: float) -> Array:
    """Two clouds on either side of an empty strip. A change of gap slides the same points apart."""
    rng = np.random.default_rng(seed)
    angle = rng.uniform(0, 2 * np.pi)
    across, along = np.array([np.cos(angle), np.sin(angle)]), np.array([-np.sin(angle), np.cos(angle)])
    labels = np.resize([1.0, -1.0], COUNT)
    depth, place = rng.uniform(0.2, 3.4, COUNT), rng.uniform(-4, 4, COUNT)
    # Two points of each colour stand on the strip's edges, so that no wider strip fits at another angle.
    depth[-4:], place[-4:] = 0, (-3.0, -1.8, 1.8, 3.0)
    x = np.outer(OFFSET + labels * (gap / 2 + depth), across) + np.outer(place, along)
    order = np.append(0, 1 + rng.permutation(COUNT - 1))  # blue comes first, so that the first update is an addition
    return np.column_stack([x[order].round(2).clip(-5.8, 5.8), labels[order]])


def xor(plane: ModuleType, seed: int) -> Array:
    x, classes = plane.xor(np.random.default_rng(seed), COUNT + 10)
    return np.column_stack([x.round(2), 2.0 * classes - 1])
