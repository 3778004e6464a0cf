import numpy as np
import pytest

import fogwalk
from fogwalk.labs import Touch
from fogwalk.labs.course import lab_class
from fogwalk.models import linear
from fogwalk.runs.edited import model_source
from fogwalk.runs.run import Run


def trained(epochs, **settings):
    lab = fogwalk.lab("houses", **settings)
    lab.step(epochs)
    return lab


@pytest.mark.parametrize(
    ("epochs", "w", "loss"),
    [(0, 150, 6041.67), (1, 174.167, 1612.79), (2, 186.653, 430.53), (5, 198.159, 8.19), (10, 199.932, 0.0111)],
)
def test_the_worked_example(epochs, w, loss):
    lab = trained(epochs)
    assert (lab.epoch, round(lab.state.w, 3)) == (epochs, w)
    assert lab.loss == pytest.approx(loss, rel=3e-3, abs=5e-5)


@pytest.mark.parametrize("kind", ["mse", "mae"])
def test_the_slope_and_the_best_w_agree_with_the_loss(kind):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x, y, w = rng.uniform(0.2, 3, 7), rng.uniform(0, 700, 7), rng.uniform(0, 400)

        def loss(w, x=x, y=y):
            return linear.mean_loss(linear.predict(w, x), y, kind)

        assert linear.slope(linear.predict(w, x), x, y, kind) == pytest.approx(
            (loss(w + 1e-4) - loss(w - 1e-4)) / 2e-4, rel=1e-5
        )
        assert loss(linear.best_w(x, y, kind)) <= min(map(loss, np.linspace(0, 600, 601))) + 1e-9


def test_the_safe_rate_follows_the_data():
    assert trained(1, lr=6 / 29).state.w == pytest.approx(200)
    assert trained(800, lr=0.41).status == "converged"
    assert trained(5, lr=0.42).status == "diverged"
    assert trained(60, lr=0.5, sales="1,200;1.2,250").status == "converged"


def test_divergence_stops_short_of_overflow_and_keeps_its_explanation():
    lab = trained(500, lr=10)
    assert lab.blocked
    assert np.isfinite(lab.loss)
    assert "0.4138" in lab.verdict.message
    lab.apply(lab.verdict.way_back[1])
    assert (lab.epoch, lab.status) == (0, "ready")


def test_squared_error_chases_an_outlier_and_absolute_error_does_not():
    sales = "1,200;1.5,300;2,400;1.2,620"
    assert trained(40, sales=sales).state.w > 250
    assert trained(200, sales=sales, loss="mae", lr=0.5).state.w == pytest.approx(200, abs=1)


def test_absolute_error_hops_and_says_so():
    assert trained(30, loss="mae", lr=4).status == "stuck"


def test_a_frozen_model_prices_a_house_and_does_not_change():
    lab = trained(30)
    lab.set(frozen=True, area=2.5)
    w = lab.state.w
    lab.step()
    assert (lab.state.w, lab.epoch) == (w, 30)
    assert "$500,000" in [getattr(mark, "text", "") for mark in lab.scene().stage[0].marks]


def test_no_sales_is_explained_and_a_tap_mends_it():
    lab = trained(1, sales="")
    assert (lab.status, lab.loss, lab.epoch) == ("stuck", None, 0)
    lab.apply(lab.lab.touch(lab.state, Touch("sales", "tap", 1, 250)))
    lab.step()
    assert (lab.status, lab.epoch) == ("ready", 1)


def test_an_edited_model_drives_one_run_and_no_other():
    flipped = model_source("linear").replace("w - rate * gradient", "w + rate * gradient")
    edited, plain = Run(lab_class("houses"), edits={"linear": flipped}), Run(lab_class("houses"))
    start = plain.loss
    edited.step()
    plain.step()
    assert edited.loss > start > plain.loss


def test_it_plots_with_matplotlib():
    assert [axes.get_xlabel() for axes in trained(2).figure().axes] == [
        "floor area (1,000 sq ft)",
        "w ($ per sq ft)",
        "epoch",
    ]
