"""Each file that a run can be taken away as."""

from collections.abc import Callable
from typing import NamedTuple

from fogwalk.data.csv_export import write_csv
from fogwalk.labs import SettingError

from ..run import Run, quietly
from ..saved import save_run
from .script import notebook, script

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page


class Download(NamedTuple):
    name: str
    text: str


def history_csv(run: Run) -> str:
    history = run.history
    names = list(dict.fromkeys(name for moment in history for name in moment.metrics))
    return BOM + write_csv(
        [run.lab.epoch_word, *names], ([epoch, *map(metrics.get, names)] for epoch, metrics in history)
    )


def predictions_csv(run: Run) -> str:
    sheet = run.lab.predictions(run.state)
    if sheet is None:
        raise SettingError("This lab has no predictions to save as it is set now.")
    return BOM + write_csv(*sheet)


WRITERS: dict[str, tuple[str, Callable[[Run], str]]] = {
    "run": ("-run.json", save_run),
    "history": ("-loss.csv", history_csv),
    "predictions": ("-predictions.csv", predictions_csv),
    "script": ("-run.py", script),
    "notebook": ("-run.ipynb", notebook),
}


@quietly
def download(run: Run, kind: str) -> Download:
    ending, write = WRITERS[kind]
    return Download(run.lab.id + ending, write(run))
