"""The score that would be reported, beside the score in real use."""

from fogwalk.scene import Axis, Labels, Line, Mark, Panel, boxes, percent

HALF_WIDTH = 0.33
NOTABLE_GAP = 0.1
SETS = Axis("", -0.55, 1.55, ticks=((0, "reported"), (1, "in real use")))
ACCURACY = Axis("accuracy (%)", 0, 110, ticks=tuple((level, str(level)) for level in range(0, 101, 25)))


def panel(reported: float, real: float | None) -> Panel:
    marks = _bar(0, reported, "held", "held-out rows")
    left, right = 1 - HALF_WIDTH, 1 + HALF_WIDTH
    if real is None:
        marks += [
            boxes(left, 0, right, 100, color="test", alpha=0.07, label="new patients"),
            Line([left, left, right, right], [0, 100, 100, 0], "test", 1.2, dashed=True),
            Labels(1, 72, "?", "test", 34, bold=True),
            Labels(1, 30, "tap to", "test"),
            Labels(1, 30, "find out", "test", dy=-15),
        ]
    else:
        if reported - real > NOTABLE_GAP:
            marks.append(boxes(left, 100 * real, right, 100 * reported, color="error", alpha=0.12, outline=True))
            marks.append(Labels(1, 100 * reported, f"−{round(100 * reported) - round(100 * real)} points", "error", 13,
                                dy=11, bold=True))  # fmt: skip
        marks += _bar(1, real, "test", "new patients")
    marks.append(Line([SETS.low, SETS.high], [50, 50], "ink", 1.2, dashed=True, label="coin toss"))
    description = (
        f"Reported accuracy {percent(reported)}. In real use: {'not tried' if real is None else percent(real)}."
    )
    return Panel(
        "scores", "The score", SETS, ACCURACY, marks, description, aspect=1.25, touch="tap" if real is None else ""
    )


def _bar(x: int, score: float, color: str, label: str) -> list[Mark]:
    return [
        boxes(x - HALF_WIDTH, 0, x + HALF_WIDTH, 100 * score, color=color, alpha=0.9, label=label),
        Labels(x, 0, percent(score), "paper", 22, dy=22, bold=True),
    ]
