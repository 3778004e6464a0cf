"""Each lab that exports a script: the script trains just as the lab does."""

import matplotlib as mpl
import pytest

from fogwalk.labs import Lab
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.exports.script import script
from fogwalk.runs.run import Run

mpl.use("agg")
EXPORTING = [lab_id for lab_id in CHAPTER_OF if lab_class(lab_id).recipe is not Lab.recipe]


def losses_of_script(run):
    scope = {"print": lambda line: None}
    exec(script(run).replace("plt.show()", "plt.close('all')"), scope)
    return scope["losses"]


@pytest.mark.parametrize("lab_id", EXPORTING)
def test_the_script_gives_the_labs_losses(lab_id):
    run = Run(lab_class(lab_id))
    run.step(3)
    assert losses_of_script(run) == pytest.approx([moment.metrics["loss"] for moment in run.history], rel=1e-9)


def test_a_script_takes_up_the_run_where_a_setting_last_changed():
    run = Run(lab_class("houses"))
    run.step(2)
    run.set(lr=0.3)
    run.step(3)
    assert losses_of_script(run) == [moment.metrics["loss"] for moment in run.history[2:]]
