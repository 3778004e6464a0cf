"""Each lab's first picture, which shows before Python is ready, with scripts off and in print."""

import pickle
from pathlib import Path

import matplotlib as mpl

from fogwalk.scene import Panel, axes, palette

from . import painter, painter_marks
from .places import cached, digest

# The sizes that the page gives them on a 1366 x 768 screen.
STAGE = (920, 446)
CURVE = (346, 193)


def still(panel: Panel, width: float, height: float) -> bytes:
    """The panel as SVG, in the light theme. The style sheet inverts it for the dark one, which halves the bytes."""

    def paint(folder: Path) -> None:
        (folder / "still.svg").write_bytes(painter.panel_svg(panel, "light", width, height))

    code = [Path(str(module.__file__)).read_bytes() for module in (painter, painter_marks, axes, palette)]
    folder = cached("stills", digest(pickle.dumps((panel, width, height)), mpl.__version__, *code), paint)
    return (folder / "still.svg").read_bytes()
