"""What the labs built on one yes-or-no network share: scripts, answers and verdicts."""

import matplotlib as mpl
import pytest

import fogwalk
from fogwalk.runs.exports.script import script

mpl.use("agg")
CASES = [
    ("imbalance", {}),
    ("imbalance", {"weighted": True}),
    *(("leakage", {"leak": leak}) for leak in ("copies", "future", "choosing")),
    *(("bad-data", {"flaw": flaw}) for flaw in ("group", "labels", "drift")),
]
every_case = pytest.mark.parametrize(("lab_id", "settings"), CASES)


@every_case
def test_the_script_gives_the_labs_losses(lab_id, settings):
    run = fogwalk.lab(lab_id, order_seed=3, **settings)
    run.step(2)
    run.set(lr=0.03)
    run.step(2)
    scope = {"print": lambda line: None}
    exec(script(run).replace("plt.show()", "plt.close('all')"), scope)
    assert scope["losses"] == pytest.approx([moment.metrics["loss"] for moment in run.history[2:]], rel=1e-9)


@every_case
def test_the_answers_have_a_row_for_each_held_out_example(lab_id, settings):
    run = fogwalk.lab(lab_id, **settings)
    header, rows = run.lab.predictions(run.state)
    assert [len(row) for row in rows] == [len(header)] * len(run.lab.plan.held.inputs)


def test_too_large_a_rate_is_named_and_has_a_way_back():
    run = fogwalk.lab("bad-data", flaw="labels", lr=10)
    run.step(6)
    assert run.status == "diverged"
    run.apply(run.verdict.way_back[1])
    run.step(10)
    assert run.loss < 0.2


def test_a_settled_loss_is_converged_but_a_crawl_is_not():
    settled, crawling = (fogwalk.lab("leakage", leak="scaling", lr=lr) for lr in (0.01, 0.001))
    settled.step(20)
    crawling.step(20)
    assert (settled.status, crawling.status) == ("converged", "ready")
