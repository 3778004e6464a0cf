"""Plain descriptions of pictures: no pixels and no browser."""

from .axes import Axis
from .blocks import Block, Form, Note, Panel, Readout, Scene, Steps, Table
from .marks import Handles, Images, Labels, Line, Mark, Points, Polygons, Segments, band, boxes
from .numbers import as_shown, number, percent, plural
from .palette import CLASS_COLORS, CLASS_SHAPES

__all__ = [
    "CLASS_COLORS", "CLASS_SHAPES", "Axis", "Block", "Form", "Handles", "Images", "Labels", "Line", "Mark", "Note",
    "Panel", "Points", "Polygons", "Readout", "Scene", "Segments", "Steps", "Table", "as_shown", "band", "boxes",
    "number", "percent", "plural",
]  # fmt: skip
