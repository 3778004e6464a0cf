"""Paints panels with matplotlib, laid out as the page's canvas painter lays them out."""

import base64
import io
import re
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator
from PIL import Image

from fogwalk.scene import Axis, Panel, Segments
from fogwalk.scene.axes import ticks_of
from fogwalk.scene.palette import theme_colors

from .painter_marks import MarkPainter

PIXELS_AN_INCH = 72  # so that one point is one CSS pixel
STYLE: Any = {"svg.fonttype": "none", "svg.hashsalt": "fogwalk", "text.parse_math": False, "font.size": 11}
SYSTEM_FONTS = "system-ui, sans-serif"
LEGEND_ROW = 18
CHARACTER = 6.3  # a generous width, for a font that is not known here


def paint_row(panels: Sequence[Panel], theme: str, width: float = 1100, height: float = 400) -> Figure:
    colors = theme_colors(theme)
    with mpl.rc_context(STYLE):
        figure = Figure((width / PIXELS_AN_INCH, height / PIXELS_AN_INCH), facecolor=colors["paper"])
        left = 0.0
        for panel in panels:
            share = width * panel.weight / sum(each.weight for each in panels)
            _paint_panel(figure, panel, colors, left, share, height)
            left += share
    return figure


def panel_svg(panel: Panel, theme: str, width: float, height: float) -> bytes:
    text = io.StringIO()
    with mpl.rc_context(STYLE):
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        paint_row([panel], theme, width, height).savefig(text, format="svg", metadata=metadata, dpi=84)
    svg = text.getvalue()
    svg = re.sub(r"'DejaVu Sans'[^;\"]*", SYSTEM_FONTS, svg[svg.index("<svg") :])
    svg = re.sub(r"(?<=\d\.\d\d)\d{2,4}(?=[\s\")])", "", svg)
    svg = re.sub(r'data:image/png;base64,([^"]+)', lambda found: _as_webp(found[1], theme_colors(theme)["paper"]), svg)
    svg = re.sub(r' id="(?:text|line2d|xtick|ytick|patch|matplotlib|PathCollection|legend|axes|figure)[^"]*"', "", svg)
    return re.sub(r">\s+<", "><", re.sub(r"\s*\n\s*", " ", svg)).encode()


def _as_webp(png: str, paper: str) -> str:
    """matplotlib embeds lossless PNG, which is several times larger than a first glimpse deserves."""
    webp = io.BytesIO()
    pixels = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA")
    Image.alpha_composite(Image.new("RGBA", pixels.size, paper), pixels).convert("RGB").save(webp, "WEBP", quality=60)
    return f"data:image/webp;base64,{base64.b64encode(webp.getvalue()).decode()}"


def _paint_panel(figure: Figure, panel: Panel, colors: dict[str, str], x: float, width: float, height: float) -> None:
    to_figure = mpl.transforms.Affine2D().scale(1 / PIXELS_AN_INCH) + figure.dpi_scale_trans
    labels = list(dict.fromkeys(label for mark in panel.marks if (label := getattr(mark, "label", ""))))
    columns = max(1, min(len(labels), int((width - 8) // (max(map(len, labels), default=0) * CHARACTER + 28))))
    if sum(len(label) * CHARACTER + 30 for label in labels) < width:
        columns = max(1, len(labels))
    title = 22 if panel.title else 0
    top = title + LEGEND_ROW * -(-len(labels) // columns) + 10
    left = _gutter(panel.y, max((len(text) for _, text in ticks_of(panel.y)), default=0) * CHARACTER + 6)
    bottom = _gutter(panel.x, 16)
    across = figure.get_figwidth() * PIXELS_AN_INCH
    box = ((x + left) / across, bottom / height, (width - left - 14) / across, (height - top - bottom) / height)
    axes = figure.add_axes(box, facecolor="none")

    painter = MarkPainter(axes, colors, panel.marks)
    _frame(axes, panel, colors)
    if painter.as_pixels:
        # The pixels are opaque, and would hide a grid drawn under them.
        xs, ys = ([value for value, _ in ticks_of(axis)] for axis in (panel.x, panel.y))
        painter.paint(Segments(xs, panel.y.low, xs, panel.y.high, "faint", 1))
        painter.paint(Segments(panel.x.low, ys, panel.x.high, ys, "faint", 1))
    for mark in panel.marks:
        painter.paint(mark)
    axes.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    axes.set_aspect("auto")
    axes.set_box_aspect(1 / panel.shape if panel.shape else None)
    if panel.title:
        style: Any = {"color": colors["ink"], "size": 13, "weight": "bold", "va": "center"}
        figure.text(x + 4, height - 11, panel.title, transform=to_figure, **style)
    if labels:
        axes.legend(
            [painter.keys[label] for label in labels], labels, loc="upper left", ncols=columns, frameon=False,
            bbox_to_anchor=(x + 4, height - title - 3), bbox_transform=to_figure, borderpad=0, borderaxespad=0,
            handlelength=1.3, handletextpad=0.4, columnspacing=0.9, labelcolor=colors["muted"],
        )  # fmt: skip


def _gutter(axis: Axis, for_ticks: float) -> float:
    return 6 + (for_ticks if ticks_of(axis) else 0) + (18 if axis.label else 0)


def _frame(axes: Axes, panel: Panel, colors: dict[str, str]) -> None:
    axes.set(xscale="log" if panel.x.log else "linear", yscale="log" if panel.y.log else "linear")
    for drawn, axis in ((axes.xaxis, panel.x), (axes.yaxis, panel.y)):
        ticks = ticks_of(axis)
        drawn.set_ticks([value for value, _ in ticks], [text for _, text in ticks])
        drawn.set_minor_locator(NullLocator())
        drawn.set_label_text(axis.label, color=colors["muted"], size=12)
    axes.tick_params(length=0, pad=5, labelcolor=colors["muted"])
    axes.grid(color=colors["faint"], linewidth=1)
    axes.set_axisbelow(True)
    for spine in axes.spines.values():
        spine.set(color=colors["faint"], visible=bool(ticks_of(panel.x) or ticks_of(panel.y)), zorder=0)
