"""Each kind of mark as matplotlib artists."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from fogwalk.scene import Handles, Images, Labels, Line, Mark, Points, Polygons, Segments, boxes
from fogwalk.scene.marks import Grid, Numbers
from fogwalk.scene.palette import RAMPS, SHAPES

DASHES = (0, (3, 2.5))
ABOVE_ALL = 10_000  # words stay sharp, over the one layer of pixels
MOST_VECTORS = 120  # a panel of more things than this is smaller as pixels


def _spread(*fields: Numbers) -> tuple[Grid, ...]:
    return np.broadcast_arrays(*(np.ravel(np.asarray(field, float)) for field in fields))


def _things_in(mark: Mark) -> int:
    match mark:
        case Images():
            return MOST_VECTORS + 1
        case Segments():
            return len(_spread(mark.x0, mark.y0, mark.x1, mark.y1)[0])
        case Polygons():
            return mark.x.size // 4
        case Line() | Points():
            return len(_spread(mark.x, mark.y)[0]) // (8 if isinstance(mark, Line) else 1)
    return 0


class MarkPainter:
    def __init__(self, axes: Axes, colors: dict[str, str], marks: Sequence[Mark]) -> None:
        self.axes, self.colors = axes, colors
        self.as_pixels = sum(map(_things_in, marks)) > MOST_VECTORS
        self.keys: dict[str, Artist] = {}  # what the legend shows for each label
        self.layer = 1

    def paint(self, mark: Mark) -> None:
        self.layer += 1
        getattr(self, f"_{type(mark).__name__.lower()}")(mark)

    def _tints(self, color: str, alpha: Grid) -> Grid:
        return np.column_stack([np.tile(to_rgba(self.colors[color])[:3], (len(alpha), 1)), alpha.clip(0, 1)])

    def _ramp(self, name: str) -> LinearSegmentedColormap:
        stops = [(place, to_rgba(self.colors[color], alpha)) for place, color, alpha in RAMPS[name]]
        return LinearSegmentedColormap.from_list(name, stops)

    @property
    def _style(self) -> dict[str, Any]:
        return {"zorder": self.layer, "rasterized": self.as_pixels}

    def _points(self, mark: Points) -> None:
        x, y, size, alpha = _spread(mark.x, mark.y, mark.size, mark.alpha)
        outline, color = SHAPES[mark.shape], self.colors[mark.color]
        marker: Any = [*outline, outline[0]] if outline else "o"
        reach = float(np.abs(outline).max()) if outline else 1
        tints = self._tints(mark.color, alpha)
        fill: Any = "none" if mark.hollow else tints
        edge: Any = tints if mark.hollow else self._tints("paper", alpha)
        self.axes.scatter(
            x, y, (2 * size * reach) ** 2, marker=marker, facecolors=fill, edgecolors=edge,
            linewidths=1.5 if mark.hollow else 0.75, **self._style,
        )  # fmt: skip
        key = Line2D([], [], ls="", marker=marker, ms=7 * reach, color=color, mfc="none" if mark.hollow else color)
        self.keys.setdefault(mark.label, key)

    def _line(self, mark: Line) -> None:
        x, y = _spread(mark.x, mark.y)
        style: Any = {"color": self.colors[mark.color], "lw": mark.width, "ls": DASHES if mark.dashed else "-"}
        self.axes.plot(x, y, alpha=mark.alpha, **style, **self._style)
        self.keys.setdefault(mark.label, Line2D([], [], **style))

    def _segments(self, mark: Segments) -> None:
        x0, y0, x1, y1, width, alpha = _spread(mark.x0, mark.y0, mark.x1, mark.y1, mark.width, mark.alpha)
        ends, tints = np.array([[x0, y0], [x1, y1]]).transpose(2, 0, 1), self._tints(mark.color, alpha)
        dashes = DASHES if mark.dashed else "-"
        if mark.arrow:
            for (tail, tip), tint, weight in zip(ends, tints, width, strict=True):
                arrow = {"arrowstyle": "-|>", "color": tint, "lw": weight, "shrinkA": 0, "shrinkB": 0}
                drawn = self.axes.annotate("", tip, tail, arrowprops=arrow, annotation_clip=False, **self._style)
                if drawn.arrow_patch:
                    drawn.arrow_patch.set_clip_path(self.axes.patch)
        else:
            lines = LineCollection(list(ends), colors=tints, linewidths=width, linestyle=dashes, **self._style)
            self.axes.add_collection(lines, autolim=False)
        self.keys.setdefault(mark.label, Line2D([], [], color=self.colors[mark.color], ls=dashes))

    def _polygons(self, mark: Polygons) -> None:
        corners, color = np.stack([mark.x, mark.y], axis=-1), self.colors[mark.color]
        alpha = np.broadcast_to(mark.alpha, len(corners))
        fill = self._tints(mark.color, alpha) if mark.shade is None else self._ramp(mark.ramp)(mark.shade)
        edge = color if mark.outline else "none" if mark.shade is None else fill
        shapes = PolyCollection(list(corners), facecolors=fill, edgecolors=edge, linewidths=1, **self._style)
        self.axes.add_collection(shapes, autolim=False)
        self.keys.setdefault(mark.label, Patch(color=color, alpha=float(np.max(alpha, initial=0.3)), linewidth=0))

    def _images(self, mark: Images) -> None:
        levels = mark.levels()
        x0, y0, x1, y1, _ = _spread(mark.x0, mark.y0, mark.x1, mark.y1, np.zeros(len(levels)))
        for image, *extent in zip(self._ramp(mark.ramp)(levels), x0, x1, y0, y1, strict=True):
            drawn = self.axes.imshow(image, origin="lower", extent=tuple(extent), **self._style)
            drawn.set_interpolation("bilinear" if mark.smooth else "nearest")
        if mark.outline:
            self._polygons(boxes(x0, y0, x1, y1, alpha=0, outline=True))

    def _labels(self, mark: Labels) -> None:
        texts = [mark.text] if isinstance(mark.text, str) else mark.text
        for x, y, which in zip(*_spread(mark.x, mark.y, range(len(texts))), strict=True):
            self.axes.annotate(
                texts[int(which)], (x, y), (mark.dx, mark.dy), textcoords="offset points", ha=mark.align, va="center",
                color=self.colors[mark.color], size=mark.size, weight="bold" if mark.bold else "normal",
                zorder=self.layer + ABOVE_ALL,
            )  # fmt: skip

    def _handles(self, mark: Handles) -> None:
        if mark.ring:
            x, y = _spread(mark.x, mark.y)
            color = self.colors[mark.color]
            self.axes.scatter(x, y, 20**2, facecolors=to_rgba(color, 0.14), edgecolors=color, **self._style)
