"""How Machines Learn: the site's labs, from Python."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from os import PathLike

    from .data.tables import Table
    from .publish.desktop import DesktopRun


def lab(lab_id: str, /, **settings: Any) -> "DesktopRun":
    """Start a lab, such as `lab("houses", lr=0.1)`. The settings are those of the site's links."""
    from .labs.course import lab_class
    from .publish.desktop import DesktopRun

    return DesktopRun(lab_class(lab_id), settings)


def read_table(path: "str | PathLike[str]", choices: dict[str, str] | None = None) -> "Table":
    """Read a CSV, TSV or xlsx file as the page does. `choices` answers what an ambiguous file's error asks."""
    from .data import tables

    return tables.read_table(path, choices=choices)
