"""How many updates the perceptron can need. It never uses this itself: this is our check on it."""

from typing import NamedTuple

import numpy as np

from .arrays import Array

NO_MARGIN = 1e-7  # anything thinner cannot be told from rounding
MOST_ROUNDS = 100


class Separation(NamedTuple):
    radius: float  # R: the length of the longest input
    margin: float  # γ: the lowest label × score under `weights`, or 0 if nothing separates the classes
    weights: Array  # of length 1
    tightest: Array  # which points fix the margin, or prove that there is none


def separate(inputs: Array, y: Array) -> Separation:
    """Find the weights with the widest margin. The inputs must already end in their 1."""
    signed = inputs * y[:, None]
    nearest, tightest = nearest_blend(signed)
    weights = nearest / max(float(np.linalg.norm(nearest)), NO_MARGIN)
    # Measured on every point, so the bound holds even if the search fell short of the very widest margin.
    margin = float(np.min(signed @ weights))
    radius = float(np.max(np.linalg.norm(inputs, axis=1)))
    return Separation(radius, margin if margin > NO_MARGIN else 0.0, weights, tightest)


def most_updates(separation: Separation) -> int | None:
    """Novikoff's and Block's bound, (R/γ)², for a zero start and a steady rate."""
    return int((separation.radius / separation.margin) ** 2 + 1e-6) if separation.margin else None


def nearest_blend(rows: Array) -> tuple[Array, Array]:
    """The weighted average of the rows that lies nearest the origin, and which rows it uses (Wolfe's method)."""
    used, shares = np.array([0]), np.array([1.0])
    for _ in range(MOST_ROUNDS):
        nearest = shares @ rows[used]
        worst = int(np.argmin(rows @ nearest))
        if worst in used or nearest @ (nearest - rows[worst]) < 1e-12:
            break
        used, shares = np.append(used, worst), np.append(shares, 0.0)
        while np.min(wanted := _nearest_shares(rows[used])) < 0:
            # A share cannot be negative: go as far towards those wanted as is allowed, and drop the row that runs out.
            room = np.where(wanted < 0, shares / np.maximum(shares - wanted, 1e-300), np.inf)
            shares = np.delete(shares + room.min() * (wanted - shares), room.argmin())
            used = np.delete(used, room.argmin())
        shares = wanted
    return shares @ rows[used], used


def _nearest_shares(rows: Array) -> Array:
    """Shares that add up to 1, negative or not, whose blend of the rows lies nearest the origin."""
    others = np.linalg.lstsq((rows[1:] - rows[0]).T, -rows[0])[0]
    return np.append(1 - others.sum(), others)
