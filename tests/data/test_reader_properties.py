"""However a table is saved, it reads back as it was. Whatever the bytes, the reader answers or refuses."""

import csv
import io
import math

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fogwalk.data.tables import Ambiguous, TableError, read_table
from fogwalk.data.training import find_pitfalls, prepare, suggest_plan

LABELS = ["Zoë", "New York", "Lee, Kim", 'a "b"', "x;y", "£ zone", "<i>", ""]
NUMBERS = st.one_of(
    st.integers(-9999, 9999).map(float),
    st.integers(-99_999, 99_999).map(lambda n: n / 1000),
    st.integers(-(10**10), 10**10).map(lambda n: n / 100),
    st.just(math.nan),
)
PIECES = [
    *',,;\t|\n\n\n\r" .-%$(#e\0',
    "1",
    "0",
    "234",
    "1.5",
    "a",
    "NA",
    "é",
    "²",
    "1e999",
    "1/2/2024",
    "Total",
    "```",
]


@st.composite
def saved_tables(draw):
    rows = draw(st.integers(1, 8))
    table = {"first": draw(st.lists(st.integers(0, 999).map(float), min_size=rows, max_size=rows))}
    for name in draw(st.lists(st.sampled_from(["größe", "b c", "d,e", "f"]), min_size=1, unique=True)):
        cells = draw(st.sampled_from([NUMBERS, st.sampled_from(LABELS)]))
        values = draw(st.lists(cells, min_size=rows, max_size=rows))
        table[name] = [math.nan] * rows if set(values) == {""} else values

    separator = draw(st.sampled_from(",;\t"))
    mark, thousands = draw(st.sampled_from([(".", ""), (".", ","), (",", ""), (",", "."), (",", "\xa0")]))
    if separator == "," and thousands == ".":
        thousands = ""  # there, a lone 1.234 is documented to be a decimal
    unit = draw(st.sampled_from(["{}", "{} €", "{}%", " {} "]))
    empty = draw(st.sampled_from(["", "NA", "n/a", "#N/A"]))

    def written(value):
        if value != value or value == "":
            return empty
        if isinstance(value, str):
            return value
        return unit.format(f"{value:,}".removesuffix(".0").translate({ord(","): thousands, ord("."): mark}))

    output = io.StringIO()
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer = csv.writer(output, delimiter=separator, quoting=quoting)
    writer.writerows(draw(st.sampled_from([[], [["A title"]], [["A title", ""], []]])))
    writer.writerow(table)
    for row in zip(*table.values(), strict=True):
        writer.writerows([map(written, row), *draw(st.sampled_from([[], [], [[]], [[""] * len(row)]]))])
    text = output.getvalue().replace("\r\n", draw(st.sampled_from(["\n", "\r\n", "\r"])))
    return table, text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))), mark


def reads_back(saved):
    expected, content, mark = saved
    choices = {}
    while True:
        try:
            table = read_table(content, choices=choices)
            break
        except Ambiguous as question:
            assert question.key.startswith("decimal:") and question.key not in choices
            choices[question.key] = "point" if mark == "." else "comma"
    np.testing.assert_equal({name: values.tolist() for name, values in table.columns.items()}, expected)


def answers_or_refuses(content):
    choices = {}
    try:
        while True:
            try:
                table = read_table(content, choices=choices)
                break
            except Ambiguous as question:
                assert question.key not in choices, "an answer must settle its question"
                choices[question.key] = next(iter(question.options))
        assert {len(values) for values in table.columns.values()} == {table.row_count}
        data = prepare(table, suggest_plan(table), np.random.default_rng(0))
        assert np.isfinite(data.x).all() and np.isfinite(data.y).all()
        find_pitfalls(table, data)
    except TableError as error:
        assert str(error).endswith(".")


JUNK = st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), min_size=10, max_size=60).map("".join).map(str.encode)


@pytest.mark.parametrize("examples", [150, pytest.param(4000, marks=pytest.mark.full)])
@pytest.mark.parametrize(("holds", "inputs"), [(reads_back, saved_tables()), (answers_or_refuses, JUNK)])
def test_property(holds, inputs, examples):
    seeded = settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    seeded(given(inputs)(holds))()
