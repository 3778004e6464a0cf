"""Colours and shapes by meaning. The style sheet and both painters read them from here."""

import math

THEMES = ("light", "dark")

COLORS = {
    "paper": ("#ffffff", "#171b24"),
    "ink": ("#1c2330", "#e7eaf0"),  # text, and data without a class
    "muted": ("#5d6879", "#9ba5b7"),  # guides, baselines and the pinned run
    "faint": ("#e4e7ed", "#2d3442"),  # grid lines
    "model": ("#6a3fd0", "#b59dff"),  # the model: its parameters and predictions
    "train": ("#00768a", "#45cddb"),  # training loss
    "held": ("#a06200", "#f2b93b"),  # validation
    "test": ("#5a3320", "#e3c3b0"),  # the sealed test set, and real use
    "error": ("#c92569", "#ff7cae"),  # errors and mistakes
    "gradient": ("#3b8400", "#96dc52"),  # gradients and updates
    "red": ("#cc4a08", "#ff8d52"),  # class 0, and negative numbers
    "blue": ("#0f6dc2", "#5cabf2"),  # class 1, and positive numbers
    "class2": ("#009e73", "#34d3a5"),
    "class3": ("#b8579b", "#e69bd0"),
    "class4": ("#9c8400", "#e8d84a"),
    "class5": ("#1c9fc4", "#93e2f7"),
    "class6": ("#6b4a2b", "#c09468"),
    "class7": ("#3b3b98", "#9393f5"),
    "class8": ("#5f6b12", "#aabd45"),
    "class9": ("#6e6e6e", "#bdbdbd"),
    "low": ("#6f8cb8", "#111c30"),  # the bottom and top of a shaded surface
    "high": ("#f4f6fa", "#5f769c"),
}

CLASS_COLORS = ("red", "blue", *(f"class{index}" for index in range(2, 10)))

# A ramp is a list of (position from 0 to 1, colour, opacity).
RAMPS = {
    "signed": [(0.0, "red", 0.42), (0.5, "red", 0.0), (0.5, "blue", 0.0), (1.0, "blue", 0.42)],
    "signed-strong": [(0.0, "red", 0.95), (0.5, "red", 0.0), (0.5, "blue", 0.0), (1.0, "blue", 0.95)],
    "ink": [(0.0, "ink", 0.0), (1.0, "ink", 1.0)],
    "model": [(0.0, "model", 0.0), (1.0, "model", 0.6)],
    "paper": [(0.0, "paper", 0.0), (1.0, "paper", 1.0)],
    "terrain": [(0.0, "low", 1.0), (1.0, "high", 1.0)],
    # With limits (0, 10), the value 3.8 is class 3 at 80% confidence. Keep the fraction within 0.08 to 0.92.
    "classes": [
        stop
        for index, color in enumerate(CLASS_COLORS)
        for stop in ((index / 10, color, 0.0), ((index + 1) / 10, color, 0.42))
    ],
}


def _star(corners: int, outer: float, inner: float | None = None, turn: float = 0.0) -> list[tuple[float, float]]:
    radii = [outer] * corners if inner is None else [outer, inner] * corners
    angles = [2 * math.pi * (index / len(radii) + turn) for index in range(len(radii))]
    return [(round(r * math.sin(a), 3), round(r * math.cos(a), 3)) for r, a in zip(radii, angles, strict=True)]


# Outlines with y upward, each about as heavy to the eye as a circle of radius 1. The circle has none.
SHAPES = {
    "triangle": _star(3, 1.4),
    "circle": [],
    "square": _star(4, 1.25, turn=1 / 8),
    "diamond": _star(4, 1.3),
    "down": _star(3, 1.4, turn=1 / 2),
    "star": _star(5, 1.55, 0.7),
    "plus": _star(4, 1.6, 0.6),
    "cross": _star(4, 1.6, 0.6, turn=1 / 8),
    "left": _star(3, 1.4, turn=3 / 4),
    "right": _star(3, 1.4, turn=1 / 4),
}
CLASS_SHAPES = tuple(SHAPES)


def theme_colors(theme: str) -> dict[str, str]:
    return {name: pair[THEMES.index(theme)] for name, pair in COLORS.items()}
