"""The splits lab: its claims, its seal, and its errors against scikit-learn's."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from fogwalk.browser.session import Session
from fogwalk.data.bundled import house_sales
from fogwalk.labs import SettingError, Touch
from fogwalk.labs.splits import LAB
from fogwalk.labs.splits.deal import MOST_TRAINING, deal
from fogwalk.runs.run import Run
from tests.labs.pressing import press


def trained(epochs, seed=0, **values):
    run = Run(LAB, {"data_seed": seed, "weight_seed": seed, "order_seed": seed, **values})
    run.step(epochs)
    return run


def the_gap_opens(seed):
    run = trained(60, seed)
    return run.metrics["held"] > 3 * run.loss


def early_stopping_does_better_on_fresh_sales(seed):
    run = trained(60, seed)
    kept, last = (run.lab.errors([each], "fresh")[0] for each in (run.state.kept, run.state.parameters[0]))
    return kept < last


def the_winner_falls_and_by_more_than_the_average_model(seed):
    run = trained(10, seed, experiment="pick")
    press(run, "try_fresh")
    falls = run.state.fresh - run.state.held
    return falls[run.state.held.argmin()] > max(0, falls.mean())


def linear_beats_the_largest_on_few_sales(seed):
    state = trained(100, seed, experiment="size").state
    return state.held[0] < state.held[-1] and state.training[-1] < state.training[0] / 2


def the_largest_beats_linear_on_many_sales(seed):
    state = trained(100, seed, experiment="size", sales=800).state
    return state.held[-1] < state.held[0]


def a_middling_network_does_worst(seed):
    return 0 < trained(100, seed, experiment="size").state.held.argmax() < 6


def more_sales_or_fewer_units_narrow_the_gap(seed):
    runs = trained(60, seed), trained(60, seed, sales=400), trained(60, seed, units=2)
    usual, *others = (run.metrics["held"] - run.loss for run in runs)
    return max(others) < usual


every_claim = pytest.mark.parametrize(
    "claim",
    [
        the_gap_opens,
        early_stopping_does_better_on_fresh_sales,
        the_winner_falls_and_by_more_than_the_average_model,
        linear_beats_the_largest_on_few_sales,
        the_largest_beats_linear_on_many_sales,
        a_middling_network_does_worst,
        more_sales_or_fewer_units_narrow_the_gap,
    ],
)


@every_claim
def test_a_claim_holds_at_the_defaults(claim):
    assert claim(0)


@pytest.mark.full
@every_claim
def test_a_claim_holds_on_other_seeds(claim):
    assert sum(claim(seed) for seed in range(1, 21)) >= 18


def test_no_house_is_in_two_piles_and_the_held_out_piles_ignore_the_training_size():
    large, small = deal(0, MOST_TRAINING), deal(0, 16)
    houses = house_sales().id[np.concatenate(list(large.rows.values()))]
    assert len(set(houses)) == len(houses) == 1908
    assert all(np.array_equal(large.rows[pile], small.rows[pile]) for pile in large.rows if pile != "training")


def test_with_no_hidden_units_it_is_scikit_learns_regression():
    run = trained(200, units=0, sales=200)
    run.set(lr=0.001)
    run.step(200)
    dealt, log_prices = run.lab.deal, 100 * np.log(house_sales().price)
    theirs = LinearRegression().fit(dealt.piles["training"].inputs, log_prices[dealt.rows["training"]])
    for pile, metric in (("training", "loss"), ("validation", "held")):
        error = root_mean_squared_error(log_prices[dealt.rows[pile]], theirs.predict(dealt.piles[pile].inputs))
        assert run.metrics[metric] == pytest.approx(error, rel=2e-3)


def test_early_stopping_stops_and_has_the_best_model_tested():
    run = trained(0, early=True)
    while run.status == "ready" and run.epoch < 100:
        run.step()
    best = min(run.history, key=lambda moment: moment.metrics["held"]).epoch
    assert (run.status, run.epoch) == ("converged", best + 10)
    press(run, "open_test")
    then = trained(best)
    assert run.lab.opening.epoch == best
    assert run.lab.opening.error == pytest.approx(then.lab.errors(then.state.parameters, "test")[0], abs=1e-3)


@pytest.mark.parametrize("experiment", LAB.experiment.options)
def test_nothing_but_its_button_reads_the_test_set(experiment, monkeypatch):
    monkeypatch.delitem(deal(0, LAB.sales.default).piles, "test")
    run = trained(3, experiment=experiment, early=True)
    run.apply(run.lab.touch(run.state, Touch("piles", "tap", 2, 0)))
    press(run, "try_fresh")
    run.scene(), run.details(), run.lab.predictions(run.state), run.lab.recipe(run.state)
    assert run.lab.opening is None


def test_an_untrained_model_cannot_waste_the_test_set():
    with pytest.raises(SettingError, match="train a model"):
        press(trained(0), "open_test")


@pytest.mark.parametrize(
    "messages",
    [
        [{"do": "reset"}],
        [{"do": "rewind", "epoch": 1}],
        [{"do": "set", "key": "sales", "value": 100}],
        [{"do": "set", "key": "weight_seed", "value": 1}],
        [{"do": "set", "key": "data_seed", "value": 1}, {"do": "set", "key": "data_seed", "value": 0}],
        [{"do": "challenge", "id": "splits-stop"}, {"do": "predict", "option": 0}],
        [{"do": "open", "link": "#lab=splits&units=4&opened="}],
    ],
)
def test_an_opened_test_set_stays_open_with_its_first_score(messages):
    session = Session()

    def send(**message):
        return session.handle(json.dumps({"lab": "splits", **message}))[0]

    send(do="open", link="#lab=splits")
    run = session.desks["splits"].run
    run.step(4)
    send(do="press", key="open_test")
    score = run.lab.opening.error
    for message in messages:
        send(**message)
    assert "used up" in send(do="step")
    assert "open_test" not in [control["key"] for control in run.lab.controls()]
    send(do="press", key="open_test")
    assert (run.lab.opening.epoch, run.lab.opening.error) == (4, score)


def test_new_data_has_a_sealed_test_set_of_its_own():
    run = trained(2)
    press(run, "open_test")
    run.set(data_seed=1)
    assert run.lab.opening is None
