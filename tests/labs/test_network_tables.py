"""The network lab on tables."""

import json
from statistics import median

import matplotlib as mpl
import numpy as np
import pytest
from sklearn.neural_network import MLPRegressor

from fogwalk.browser import frames, wire
from fogwalk.data import SEEDS
from fogwalk.data.tables import Table, read_pasted, read_table
from fogwalk.labs import SettingError
from fogwalk.labs.course import lab_class
from fogwalk.runs.exports.script import script
from fogwalk.runs.link import PAGE_SETTINGS, read_link, write_link
from fogwalk.runs.run import Run
from fogwalk.scene import Form, Note, Points

mpl.use("agg")
LAB = lab_class("network")
PAGE = {key: setting.default for key, setting in PAGE_SETTINGS.items()}
FRESH = [pytest.param(range(1), id="one"), pytest.param(range(100, 110), id="ten", marks=pytest.mark.full)]
ODD_NAME = '<b>$\\x$"""); raise SystemExit #'


def uploaded(table, seed=0):
    run = Run(LAB, dict.fromkeys(("data_seed", "weight_seed", "order_seed"), seed))
    run.turn("table", read_table(SEEDS / "data" / table) if isinstance(table, str) else table)
    return run


def numbers(**columns):
    return Table(
        {name: np.asarray(values, float) for name, values in columns.items()}, dict.fromkeys(columns, "number")
    )


def enter(run, label, value):
    """Use the control with this label, choosing an option by the words that it shows."""
    controls = [control for block in run.scene().below if isinstance(block, Form) for control in block.controls]
    control = next(control for control in controls if control["label"] == label)
    value = {text: key for key, text in control["options"]}[value] if "options" in control else value
    run.apply(run.lab.enter(run.state, control["key"], value))


@pytest.mark.parametrize("seeds", FRESH)
def test_uploaded_penguins_reach_95_percent(seeds):
    runs = [uploaded("penguins.csv", seed) for seed in seeds]
    for run in runs:
        run.step(30)
    assert median(run.metrics["accuracy"] for run in runs) >= 0.95
    assert median(run.lab.score_on(run.state, "test") for run in runs) >= 0.95


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("seeds", FRESH)
def test_house_sales_are_within_a_tenth_of_scikit_learn(seeds):
    ours, theirs = [], []
    for seed in seeds:
        run = uploaded("house-sales.csv", seed)
        run.step(40)
        (x, y, _), (held_x, held_y, _) = run.lab.sets["training"], run.lab.sets["validation"]
        guesses = MLPRegressor(hidden_layer_sizes=run.lab.layers, random_state=seed).fit(x, y[:, 0]).predict(held_x)
        theirs.append(np.sqrt(np.mean((guesses - held_y[:, 0]) ** 2)) * run.lab.problem.target_spread)
        ours.append(run.metrics["rmse"])
    assert median(ours) <= 1.1 * median(theirs)


def test_the_forms_choose_the_target_features_and_pair_and_stay_out_of_the_link():
    run = uploaded("penguins.csv")
    link = write_link(run.lab, PAGE)
    enter(run, "Predict", "body_mass_g")
    enter(run, "island", False)
    enter(run, "Read", "year as categories")
    names = run.lab.problem.input_names
    assert "year: 2008" in names
    assert "island: Dream" not in names
    assert "RMSE" in run.scene().readouts[0].label
    assert write_link(run.lab, PAGE) == link
    enter(run, "Up", "bill_depth_mm")
    assert run.scene().stage[1].y.label == "bill_depth_mm"
    assert "bill" not in write_link(run.lab, PAGE)


def test_a_link_keeps_the_columns_chosen_from_a_bundled_table():
    run = Run(LAB)
    run.turn("data", "penguins")
    enter(run, "Predict", "island")
    assert Run(LAB, read_link(write_link(run.lab, PAGE)).values).metrics == run.metrics


def test_a_new_row_is_predicted_in_the_tables_own_units():
    area = np.random.default_rng(0).uniform(50, 150, 300)
    run = uploaded(numbers(area=area, price=1000 * area))
    run.step(60)
    run.turn("predict", True)
    enter(run, "area", "120")
    assert float(run.scene().below[0].text.split(": ")[1].replace(",", "")) == pytest.approx(120_000, rel=0.02)
    with pytest.raises(SettingError, match="not a number"):
        enter(run, "area", "big")


def test_the_sheet_pairs_each_row_with_its_own_answer():
    run = uploaded("penguins.csv")
    run.step(30)
    header, rows = run.lab.predictions(run.state)
    records = [dict(zip(header, row, strict=True)) for row in rows]
    assert all(run.lab.table.columns["species"][each["row"] - 1] == each["species"] for each in records)
    held = [each["species"] == each["predicted"] for each in records if each["set"] == "validation"]
    assert np.mean(held) == run.metrics["accuracy"]


def test_pitfalls_and_empty_cells_are_pointed_out():
    x = np.random.default_rng(0).normal(size=100)
    run = uploaded(numbers(x=np.tile([np.nan, *x[1:]], 2), leak=np.tile(x > 1, 2), label=np.tile(x > 1, 2)))
    text = " ".join(block.text for block in run.scene().below if isinstance(block, Note))
    assert all(words in text for words in ("also among the training", "“leak” alone", "lopsided", "2 empty cells"))


@pytest.mark.parametrize("text", ["a\n1\n2\n3\n4\n5", "a,b\n1,2\n3,5", "a,b\nx,1\nx,1\nx,1\nx,1"])
def test_a_table_that_cannot_be_used_leaves_the_run_as_it_was(text):
    run = uploaded("penguins.csv")
    run.step(2)
    lab, state = run.lab, run.state
    with pytest.raises(SettingError):
        run.turn("table", read_pasted(text))
    with pytest.raises(SettingError, match="does not hold numbers"):
        enter(run, "Which is", "A number")
    assert run.lab is lab
    assert run.state is state


@pytest.mark.parametrize("picture", LAB.picture.options)
@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1,2.5\n3,5\n4,1\n7,2",
        "kind,label\n" + "x,yes\ny,no\n" * 6,
        "day,size,y\n" + "".join(f"2024-01-{day:02},1e{day},{day / 7}\n" for day in range(1, 10)),
    ],
    ids=["tiny", "labels", "dates"],
)
def test_awkward_tables_train_and_draw(text, picture):
    run = uploaded(read_pasted(text))
    run.turn("picture", picture)
    run.step(3)
    for predict in (False, True):
        run.turn("predict", predict)
        assert "too large" not in wire.encode(frames.frame(run, closer=True))[0]
    assert run.epoch == 3


def test_the_script_matches_and_keeps_a_column_name_as_text():
    rng = np.random.default_rng(0)
    run = uploaded(numbers(**{ODD_NAME: rng.normal(size=60), "label": rng.integers(0, 3, 60)}))
    run.step(10)
    scope = {"print": lambda line: None}
    exec(script(run).replace("plt.show()", "plt.gcf().canvas.draw(); plt.close('all')"), scope)
    assert scope["input_names"] == (ODD_NAME,)
    assert scope["losses"] == pytest.approx([moment.metrics["loss"] for moment in run.history], rel=1e-9)


def test_the_settings_survive_json():
    run = uploaded("penguins.csv")
    enter(run, "Predict", "sex")
    saved = json.dumps({key: setting.to_json(run.values[key]) for key, setting in LAB.settings.items()})
    assert Run(LAB, json.loads(saved)).metrics == run.metrics


def test_a_large_table_is_plotted_by_a_sample_and_an_endless_epoch_is_refused():
    a, b = np.random.default_rng(0).normal(size=(2, 100_000))
    run = uploaded(numbers(a=a, b=b, label=a * b > 0))
    run.step()
    assert run.metrics["accuracy"] > 0.95
    assert sum(len(mark.x) for mark in run.scene().stage[1].marks if isinstance(mark, Points)) == 600
    run.set(batch=1, layers=(8,) * 8)
    assert run.blocked
    run.apply(run.verdict.way_back[1])
    assert not run.blocked
