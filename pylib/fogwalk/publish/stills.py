"""Each lab's first picture, which shows before Python is ready, with scripts off and in print."""

import pickle
from pathlib import Path

import matplotlib as mpl

from fogwalk.scene import Panel, axes, palette
from fogwalk.scene.palette import THEMES

from . import painter, painter_marks
from .places import cached, digest

# The sizes that the page gives them on a 1366 x 768 screen.
STAGE = (920, 446)
CURVE = (346, 193)


def still(panel: Panel, width: float, height: float) -> dict[str, bytes]:
    """The panel as SVG in each theme."""

    def paint(folder: Path) -> None:
        for theme in THEMES:
            (folder / theme).write_bytes(painter.panel_svg(panel, theme, width, height))

    code = [Path(str(module.__file__)).read_bytes() for module in (painter, painter_marks, axes, palette)]
    folder = cached("stills", digest(pickle.dumps((panel, width, height)), mpl.__version__, *code), paint)
    return {theme: (folder / theme).read_bytes() for theme in THEMES}
