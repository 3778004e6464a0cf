"""The ground that lies nearer to one centre than to any other: its Voronoi cell."""

import numpy as np

from fogwalk.models.arrays import Array


def territory(centres: Array, index: int, frame: Array) -> Array:
    """Its corners: the frame, cut back along the halfway line to each rival. There may be none."""
    own, corners = centres[index], frame
    for other, rival in enumerate(centres):
        if other < index and np.array_equal(rival, own):
            return frame[:0]  # a tie goes to the earlier centre
        if other != index:
            corners = _cut(corners, (corners - (own + rival) / 2) @ (rival - own))
    return corners


def _cut(corners: Array, beyond: Array) -> Array:
    """The part of a convex shape where `beyond`, given at each corner, is at most zero."""
    kept = []
    for here in range(len(corners)):
        last = here - 1
        if (beyond[last] > 0) != (beyond[here] > 0):
            share = beyond[last] / (beyond[last] - beyond[here])
            kept.append(corners[last] + share * (corners[here] - corners[last]))
        if beyond[here] <= 0:
            kept.append(corners[here])
    return np.array(kept).reshape(-1, 2)
