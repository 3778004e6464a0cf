"""The weights that the diagram draws: all of a small network's, and the strongest of a large one's."""

from typing import NamedTuple

import numpy as np

from fogwalk.models.arrays import Array
from fogwalk.models.network import Layer

from .layout import Layout
from .parts import Part

MOST_WIRES = 420
MOST_IN_A_LAYER = 130


class Wires(NamedTuple):
    ends: Array  # rows of x0, y0, x1, y1, with a column for each wire
    weights: Array
    codes: Array  # their places among the parameters
    in_focus: Array  # whether each is, or touches, the part in focus


def wires_of(layout: Layout, layers: list[Layer], focus: Part | None) -> Wires:
    most = min(MOST_WIRES // len(layers), MOST_IN_A_LAYER)
    most = 64 if all(layer.weights.size <= 64 for layer in layers) else most
    found, start = [], 0
    for depth, (weights, biases) in enumerate(layers):
        lit = _lit(weights.shape, depth, focus).ravel()
        flat = weights.ravel()
        drawn = np.arange(flat.size)
        if flat.size > most:
            drawn = np.argpartition(np.where(lit, -np.inf, -np.abs(flat)), most)[:most]
        source, unit = np.divmod(drawn, len(biases))
        before, after = layout.columns[depth : depth + 2]
        ends = np.empty((4, len(drawn)))
        ends[0], ends[2] = before.right, after.left
        ends[1], ends[3] = before.y[source if depth else layout.feeds[source]], after.y[unit]
        found.append((ends, flat[drawn], start + drawn, lit[drawn]))
        start += flat.size + len(biases)
    return Wires(*(np.concatenate(arrays, axis=-1) for arrays in zip(*found, strict=True)))


def nearest_wire(wires: Wires, x: float, y: float, reach: float) -> int | None:
    x0, y0, x1, y1 = wires.ends
    across, up = x1 - x0, y1 - y0
    distance = np.abs((x - x0) * up - (y - y0) * across) / np.hypot(across, up)
    distance[(x < x0) | (x > x1)] = np.inf
    return int(wires.codes[distance.argmin()]) if distance.min() < reach else None


def _lit(shape: tuple[int, ...], depth: int, focus: Part | None) -> Array:
    lit = np.zeros(shape, bool)
    if focus and focus.depth == depth:
        lit[slice(None) if focus.source is None else focus.source, focus.unit] = True
    elif focus and focus.source is None and 0 <= focus.depth == depth - 1:
        lit[focus.unit] = True
    return lit
