from dataclasses import replace

import numpy as np
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from fogwalk.data.tables import Table, TableError, read_pasted
from fogwalk.data.tables.examples import house_sales_table, penguins_table
from fogwalk.data.training import Plan, find_pitfalls, prepare, suggest_plan

PENGUINS, HOUSES = penguins_table(), house_sales_table()


def prepared(table, plan=None, seed=0):
    return prepare(table, plan or suggest_plan(table), np.random.default_rng(seed))


def pitfalls(table, plan=None, seed=0):
    return {(found.kind, found.column): found.sentence for found in find_pitfalls(table, prepared(table, plan, seed))}


def with_column(table, name, values):
    kind = "number" if values.dtype == float else "text"
    return Table(table.columns | {name: values}, table.kinds | {name: kind})


def rows_of(table, rows):
    return replace(table, columns={name: values[rows] for name, values in table.columns.items()})


def test_suggestions():
    penguins, houses = suggest_plan(PENGUINS), suggest_plan(HOUSES)
    assert (penguins.target, penguins.task, len(penguins.features)) == ("species", "classification", 7)
    assert (houses.target, houses.task) == ("price", "regression")
    assert HOUSES.columns.keys() - set(houses.features) == {"id", "date", "price"}
    assert suggest_plan(PENGUINS, target="body_mass_g").task == "regression"
    assert suggest_plan(read_pasted("x,y\n1,2\n2,4\n3,7\n")) == Plan("y", ("x",), "regression")
    assert suggest_plan(read_pasted("zip,y\n98103,0\n98115,1\n")).as_categories == ("zip",)


def test_encoding_agrees_with_scikit_learn_fitted_on_training_rows():
    data = prepared(PENGUINS, Plan("species", ("body_mass_g", "sex"), "classification"))
    mass, sex = (PENGUINS.columns[name][:, None] for name in ("body_mass_g", "sex"))
    train = data.split.train
    scaled = StandardScaler().fit(mass[train]).transform(SimpleImputer().fit(mass[train]).transform(mass))
    one_hot = OneHotEncoder(sparse_output=False).fit(sex[train]).transform(sex)
    assert np.allclose(data.x, np.hstack([scaled, one_hot]))
    assert data.encoder.input_names == ["body_mass_g", "sex: (empty)", "sex: female", "sex: male"]
    assert data.notes == (
        "“body_mass_g”: 2 empty cells given the training mean.",
        "“sex”: 11 empty cells treated as one more value.",
    )


def test_penguins_can_be_learned_and_decoded():
    data = prepared(PENGUINS)
    train, _, test = data.split
    scores = LogisticRegression().fit(data.x[train], data.y[train]).predict_proba(data.x[test])
    assert (data.encoder.decode(scores) == PENGUINS.columns["species"][test]).mean() > 0.95


def test_rows_without_a_target_are_dropped_and_counted():
    data = prepared(PENGUINS, suggest_plan(PENGUINS, target="body_mass_g"))
    assert len(data.x) == 342
    assert np.allclose(data.encoder.decode(data.y), PENGUINS.columns["body_mass_g"][data.table_rows])
    assert data.notes[0] == "2 rows with no “body_mass_g” left out."


def test_rare_labels_share_one_input():
    data = prepared(HOUSES, Plan("price", ("zipcode",), "regression", max_levels=5))
    assert data.x.shape == (2000, 6) and (data.x.sum(axis=1) == 1).all()
    assert data.encoder.encode_row({"zipcode": "12345"}).tolist() == [[0, 0, 0, 0, 0, 1]]


def test_a_typed_row_encodes_like_the_same_row_of_the_table():
    data = prepared(HOUSES, Plan("price", ("date", "lat", "zipcode", "floors"), "regression", ("floors",)))
    typed = {"date": "27 Mar 2015", "lat": " 47.694", "zipcode": 98103, "floors": 1.0}
    assert np.array_equal(data.encoder.encode_row(typed), data.x[:1])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"body_mass_g": "heavy"}, "not a number"),
        ({"body_mass_g": "3,750"}, "two numbers"),
        ({"body_mass_g": "4 kg"}, "own unit"),
        ({"island": "Atlantis"}, "Biscoe, Dream, Torgersen"),
        ({"wings": 2}, "not one of the features"),
    ],
)
def test_a_bad_typed_value_is_named(row, cause):
    with pytest.raises(TableError, match=cause):
        prepared(PENGUINS).encoder.encode_row(row)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan("body_mass_g", ("sex",), "classification"), "2 to 10 classes"),
        (Plan("species", ("sex",), "regression"), "does not hold numbers"),
        (Plan("species", ("species",), "classification"), "is the target"),
        (Plan("species", (), "classification"), "at least one feature"),
        (Plan("wings", ("sex",), "classification"), "no column named"),
    ],
)
def test_a_bad_plan_is_named(plan, cause):
    with pytest.raises(TableError, match=cause):
        prepared(PENGUINS, plan)


@pytest.mark.parametrize("target", PENGUINS.columns)
def test_no_false_alarms_on_penguins(target):
    for seed in range(5):
        assert pitfalls(PENGUINS, suggest_plan(PENGUINS, target), seed) == {}


def test_no_false_alarms_on_house_sales():
    assert pitfalls(HOUSES) == {}


def test_copies_are_counted_even_under_new_row_numbers():
    originals = np.tile(np.arange(344), 2)
    table = with_column(rows_of(PENGUINS, originals), "n", np.arange(688.0))
    train, validation, test = prepared(table).split
    copies = sum(originals[row] in originals[train] for row in [*validation, *test])
    assert pitfalls(table)["duplicates", ""].startswith(f"{copies} of the 276 held-out rows")


def test_an_identifier_is_pointed_out():
    assert "in 2,000 rows" in pitfalls(HOUSES, Plan("price", ("id", "grade"), "regression"))["identifier", "id"]


@pytest.mark.parametrize(
    ("table", "leak"),
    [
        (PENGUINS, np.strings.add("pen ", PENGUINS.columns["species"])),
        (HOUSES, HOUSES.columns["price"] * 0.0178),
    ],
)
def test_a_feature_that_gives_the_target_away_is_pointed_out(table, leak):
    assert list(pitfalls(with_column(table, "leak", leak))) == [("giveaway", "leak")]


def test_being_empty_can_give_the_target_away():
    rng = np.random.default_rng(0)
    left = rng.integers(0, 2, 200).astype(float)
    columns = {"exit_fee": np.where(left == 1, rng.random(200), np.nan), "left": left}
    assert ("giveaway", "exit_fee") in pitfalls(Table(columns, dict.fromkeys(columns, "number")))


def test_lopsided_classes_are_pointed_out_and_are_no_leak():
    found = pitfalls(HOUSES, Plan("waterfront", ("bedrooms", "floors"), "classification"))
    assert list(found) == [("lopsided", "waterfront")]
    assert f"{(HOUSES.columns['waterfront'] == 0).mean():.1%}" in found["lopsided", "waterfront"]
