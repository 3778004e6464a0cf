"""A run that can plot itself with matplotlib."""

from typing import TYPE_CHECKING

from fogwalk.runs.curve import curve_panel
from fogwalk.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class DesktopRun(Run):
    def figure(self, theme: str = "light") -> "Figure":
        """The lab's picture and its loss curve."""
        from .painter import paint_row

        return paint_row([*self.scene().stage, curve_panel(self)._replace(title="Loss", weight=0.9)], theme)

    def __repr__(self) -> str:
        return f"<{self.lab.id} lab at {self.lab.epoch_word} {self.epoch}, loss {self.loss}>"
