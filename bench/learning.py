"""How soon and how well the labs learn in the browser, on seeds that nothing was tuned to."""

import warnings
from collections.abc import Callable
from statistics import median

import numpy as np
from playwright.sync_api import Page
from sklearn.neural_network import MLPRegressor

from fogwalk.data import SEEDS
from fogwalk.labs.course import lab_class
from fogwalk.labs.network.presets import SPIRAL
from fogwalk.runs.link import PAGE_SETTINGS, write_link
from fogwalk.runs.run import Run

from .bench import Bench
from .page import model_of, opened, play_until
from .tables import upload
from .words import real_word_share

FRESH_SEEDS = range(7001, 7011)
PAGE = {key: setting.default for key, setting in PAGE_SETTINGS.items()} | {"speed": "max"}
Figures = dict[str, float]


def score_on_test(run: Run) -> float:
    return float(run.lab.score_on(run.state, "test"))  # type: ignore[attr-defined]


def spiral(page: Page) -> Figures:
    seconds = play_until(page, "readout('validation') >= 95", 20)
    return {"seconds to 95% validation accuracy": seconds, "test accuracy then": score_on_test(model_of(page))}


def penguins(page: Page) -> Figures:
    upload(page, SEEDS / "data/penguins.csv")
    play_until(page, "epoch >= 30", 20)
    return {"test accuracy after 30 epochs or so": score_on_test(model_of(page))}


def house_sales(page: Page) -> Figures:
    upload(page, SEEDS / "data/house-sales.csv")
    play_until(page, "epoch >= 40", 60)
    run = model_of(page)
    lab = vars(run.lab)
    (x, y, _), (test_x, test_y, _) = lab["sets"]["training"], lab["sets"]["test"]
    with warnings.catch_warnings(action="ignore"):
        theirs = MLPRegressor(hidden_layer_sizes=run.values["layers"], random_state=run.values["weight_seed"])
        misses = theirs.fit(x, y[:, 0]).predict(test_x) - test_y[:, 0]
    their_error = float(np.sqrt(np.mean(misses**2))) * lab["problem"].target_spread
    return {"test RMSE after 40 epochs or so": score_on_test(run), "scikit-learn's test RMSE": their_error}


def digits(page: Page) -> Figures:
    return {"seconds to 96% held-out accuracy": play_until(page, "readout('validation') >= 96", 20)}


def text(page: Page) -> Figures:
    beaten = play_until(page, "readout('held-out') < readout('bigram')", 30)
    more = play_until(page, "epoch >= 20", 120)
    share = real_word_share(model_of(page).scene().stage[1].description)
    return {"seconds to beat the bigram": beaten, "seconds to epoch 20": beaten + more, "real words then": share}


TRIALS: dict[Callable[[Page], Figures], tuple[str, dict[str, object]]] = {
    spiral: ("network", dict(SPIRAL)),
    penguins: ("network", {}),
    house_sales: ("network", {}),
    digits: ("digits", {}),
    text: ("text", {}),
}


def measure(bench: Bench) -> None:
    print(f"\nLearning at speed=max: median (least to most) of {len(FRESH_SEEDS)} fresh seeds")
    with bench.browser() as browser, bench.forms() as forms:
        for trial, (lab, values) in TRIALS.items():
            for form, address in forms.items():
                results = []
                for seed in FRESH_SEEDS:
                    seeds = dict.fromkeys(("data_seed", "weight_seed", "order_seed"), seed)
                    with opened(browser, address + write_link(Run(lab_class(lab), values | seeds).lab, PAGE)) as page:
                        results.append(trial(page))
                for name in results[0]:
                    each = [result[name] for result in results]
                    spread = f"{median(each):.4g} ({min(each):.4g} to {max(each):.4g})"
                    print(f"  {trial.__name__:12} {form:12} {name:36} {spread}")
