"""The batches lab: its claims, and its arithmetic against independent answers."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, SGDRegressor

from fogwalk.labs import Touch
from fogwalk.labs.batches import LAB, matching
from fogwalk.labs.batches.fan import fan_at
from fogwalk.labs.batches.sales import SALES, valley
from fogwalk.models.answers import mean_loss, predict
from fogwalk.models.insight import backpropagate
from fogwalk.models.training import train_epoch
from fogwalk.runs.run import Run


def trained(epochs, seed=0, **values):
    run = Run(LAB, {"data_seed": seed, "order_seed": seed, **values})
    run.step(epochs)
    return run


def mini_batches_win(seed):
    run = trained(15, seed)
    mini, full, single = (np.mean([it.metrics[key] for it in run.history[-5:]]) for key in ("loss", "full", "single"))
    first = run.history[1].metrics
    return mini < min(full, single) and first["single"] < first["loss"] < first["full"]


def the_fan_closes_as_the_batch_grows_and_opens_at_the_bottom(seed):
    ground = valley(seed)
    angles = [fan_at(ground, ground.start(0, 0), size, seed).angle for size in (1, 8, 32, 128, SALES)]
    near_the_bottom = trained(20, seed).state.paths[0][-1]
    opens = fan_at(ground, near_the_bottom, 32, seed).angle > 60
    return angles == sorted(angles, reverse=True) and angles[-1] < 1e-6 and opens


def standardising_cuts_the_steps_a_hundredfold(seed):
    run = trained(10, seed, experiment="scaling", lr=0.6)
    if not run.state.arrived[0]:
        return False
    run.step(100 * run.state.arrived[0] - 10)
    return run.state.arrived[1] is None and not any(run.state.lost)


def a_category_beats_a_number(seed):
    none, number, category = (
        trained(20, seed, experiment="postcode", postcode=postcode).loss for postcode in ("none", "number", "category")
    )
    return number > 0.85 * none and category < 0.8 * number


def the_four_curves_look_as_the_lesson_says(seed):
    flat, smooth, jumpy, wild = (matching.losses_at(LAB.batches, rate, seed, seed) for rate in matching.RATES)
    jumps = np.abs(np.diff(jumpy[10:])).mean() > 3 * np.abs(np.diff(smooth[-15:])).mean()
    settles = smooth[-1] < 1.05 * valley(seed).lowest
    return flat[-1] > 0.9 * flat[0] and settles and jumps and jumpy[-1] < matching.TOP and wild[-1] > 10 * matching.TOP


every_claim = pytest.mark.parametrize(
    "claim",
    [
        mini_batches_win,
        the_fan_closes_as_the_batch_grows_and_opens_at_the_bottom,
        standardising_cuts_the_steps_a_hundredfold,
        a_category_beats_a_number,
        the_four_curves_look_as_the_lesson_says,
    ],
)


@every_claim
def test_a_claim_holds_at_the_defaults(claim):
    assert claim(0)


@pytest.mark.full
@every_claim
def test_a_claim_holds_on_other_seeds(claim):
    assert sum(claim(seed) for seed in range(1, 21)) >= 18


def test_the_ravines_walker_does_arrive_at_the_same_prices():
    run = trained(1000, experiment="scaling")
    assert run.status == "converged"
    assert run.metrics["raw"] == pytest.approx(run.loss, rel=0.01)


@pytest.mark.parametrize("postcode", [None, "none", "number", "category"])
def test_descent_ends_at_scikit_learns_regression(postcode):
    ground = valley(0, postcode=postcode)
    theirs = LinearRegression().fit(ground.columns, ground.prices).predict(ground.columns)
    lab = trained(0, experiment="postcode" if postcode else "race", postcode=postcode or "none").lab
    walker, parameters = lab.walkers[0]._replace(rate=0.5, batch_size=SALES), ground.start(0, 0)
    for epoch in range(300):
        parameters = lab.walk(walker, parameters, epoch)[-1]
    assert predict(ground.network, parameters, ground.examples.inputs)[:, 0] == pytest.approx(theirs, abs=1e-3)
    assert ground.lowest == pytest.approx(np.mean((theirs - ground.prices) ** 2) / 2)


def test_the_single_sale_walker_is_scikit_learns_sgd():
    ground, order = valley(0), np.random.default_rng([0, 0]).permutation(SALES)
    theirs = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.05, max_iter=1, tol=None, shuffle=False)
    theirs.fit(ground.examples.inputs[order], ground.prices[order], np.zeros(2), [ground.prices.mean()])
    assert trained(1).state.paths[2][-1] == pytest.approx([*theirs.coef_, *theirs.intercept_])


def test_a_walk_ends_where_the_networks_own_loop_does():
    ground, rng = valley(0), np.random.default_rng([0, 0])
    expected, _ = train_epoch(ground.network, ground.start(0, 0), np.zeros(3), ground.examples, 0.05, 50, rng)
    run = trained(1, batch=50)
    assert run.state.paths[0][-1] == pytest.approx(expected)
    assert run.state.steps == (6, 1, SALES)


@pytest.mark.parametrize("standardise", [True, False])
def test_the_map_and_the_fan_are_the_networks_loss_and_gradient(standardise):
    ground = valley(0, standardise)
    spot = ground.start(70, -40)
    assert ground.losses(spot) == pytest.approx(mean_loss(ground.network, spot, ground.examples))
    assert -fan_at(ground, spot, 8, 0).exact == pytest.approx(
        backpropagate(ground.network, spot, ground.examples).gradient[:2]
    )


def test_both_scalings_start_from_the_same_predictions_wherever_the_start_is_dragged():
    run = trained(2, experiment="scaling")
    run.apply(run.lab.touch(run.state, Touch("ravine", "drag", 0.3, 1.0, "start")))
    assert run.epoch == 0
    assert run.state.paths[1][0][:2] == pytest.approx([0.3, 1.0], abs=0.02)
    assert run.metrics["raw"] == pytest.approx(run.loss)


def test_the_ravine_diverges_just_above_its_limit_and_offers_a_way_back():
    limit = valley(0, False).safe_rate * 1e6
    assert trained(200, experiment="scaling", raw_lr=0.97 * limit).status != "diverged"
    run = trained(200, experiment="scaling", raw_lr=1.03 * limit)
    assert run.status == "diverged"
    run.apply(run.verdict.way_back[1])
    run.step(200)
    assert run.status != "diverged"


def test_the_race_goes_on_when_one_walker_flies_off():
    run = trained(3, lr=0.9)
    assert run.state.lost == (False, False, True)
    assert run.epoch == 3
    assert "single sale" in run.verdict.message
