"""The root of the `numbers` pack: every picture now shown, in words and as a table."""

from fogwalk.runs.curve import curve_panel
from fogwalk.runs.run import quietly
from fogwalk.scene import Note, Panel
from fogwalk.scene.tabulate import tabulate

from .desk import Desk
from .session import Session
from .wire import Reply


@quietly
def on_numbers(session: Session, desk: Desk) -> Reply:
    run = desk.run
    scene = run.scene()
    blocks = [*scene.stage, *scene.below, curve_panel(run), *(run.details() if desk.closer else ())]
    panels = [block for block in blocks if isinstance(block, Panel)]
    return {
        "numbers": [[tabulate(panel), Note("", panel.description)] for panel in panels],
        "say": f"At {run.lab.epoch_word} {run.epoch:,}.",
    }
