"""Files as people save them read the same as clean ones; doubtful ones ask; bad ones say why."""

import json
import subprocess
import sys
from math import nan

import numpy as np
import pytest

from fogwalk.data import SEEDS
from fogwalk.data.tables import Ambiguous, Table, TableError, read_pasted, read_table, read_table_in_steps
from fogwalk.data.tables.examples import house_sales_table, penguins_table

CLEAN = "city,price,share\nKöln,1234.5,25\nNew York,-2000,\nKöln,3,12.5\n"
EXPECTED = {"city": ["Köln", "New York", "Köln"], "price": [1234.5, -2000, 3], "share": [25, nan, 12.5]}
SAVED_AS = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "german": "city;price;share\nKöln;1.234,5 €;25 %\nNew York;-2.000 €;\nKöln;3 €;12,5 %\n",
    "french": "city;price;share\nKöln;1\u202f234,5;25\nNew York;−2\xa0000;\nKöln;3;12,5\n",
    "swiss": "city;price;share\nKöln;CHF 1’234.5;25\nNew York;2'000-;\nKöln;3;12.5\n",
    "accounts": 'city,price,share\nKöln,"$1,234.50",25%\nNew York,"($2,000)",#DIV/0!\nKöln,$3,12.5%\n',
    "spaces": 'city , price , share \n Köln , 1234.5 , 25\n "New  York" , -2000 , n/a \nKöln ,3,12.5',
    "labels": "city,price,share\nKöln,1234.5,25\nNew\xa0York,-2e3,NA\nKO\u0308LN,３,12.5\n",
    "title": "Sales, by city\n\n" + CLEAN,
    "padded title": "Sales,,\n,,\n" + CLEAN + ",,\n,,\n",
    "export details": "Exported:,2024-01-01\nRows:,3\n\n" + CLEAN,
    "group names": "Where,Values,\n" + CLEAN,
    "units": CLEAN.replace("share\n", "share\n,€,%\n"),
    "total and source": CLEAN + "Total,-762.5,37.5\n\nSource: made up\n",
    "empty rows": CLEAN.replace("\n", "\n\n  \n"),
    "margins": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "fence": f"```csv\n{CLEAN}```\n",
    "markdown": "|city|price|share|\n|---|---:|---|\n|Köln|1234.5|25|\n|New York|-2000||\n|Köln|3|12.5|\n",
    "short row": CLEAN.replace("-2000,", "-2000"),
    "header again": CLEAN.replace("New York", "city,price,share\nNew York"),
}


def check(table, expected):
    np.testing.assert_equal({name: values.tolist() for name, values in table.columns.items()}, expected)


def column(*cells, separator=";", **choices):
    text = f"x{separator}row\n" + "".join(f'"{cell}"{separator}r{row}\n' for row, cell in enumerate(cells))
    return read_pasted(text, choices={f"{key}:x": value for key, value in choices.items()}).columns["x"].tolist()


@pytest.mark.parametrize("form", SAVED_AS)
def test_saved_forms_read_the_same(form):
    check(read_table(SAVED_AS[form].encode()), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["é", "Zoë", "€", "£", "a€5", "Größe", "São", "½ °C", "“x”"])
def test_short_files_keep_their_letters(word, encoding):
    check(read_table(f"{word},n\nto {word},1\n".encode(encoding)), {word: [f"to {word}"], "n": [1]})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "5,5"], [1.234, 5.5]),
        (["1,234", "1,000,000"], [1234, 1e6]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["$1,234", "$5"], [1234, 5]),
        (["5,-", "6.-", "6,50", "7."], [5, 6, 6.5, 7]),
        (["12,34,567", "1"], [1234567, 1]),
        (["3 kg", "4.5kg", "none", "inf"], [3, 4.5, nan, nan]),
        (["02134", "98103"], ["02134", "98103"]),
        (["12345678901234567891", "2"], ["12345678901234567891", "2"]),
        (["2020_01", "2020_02"], ["2020_01", "2020_02"]),
        (["12A", "14C"], ["12A", "14C"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["None", "Some", "N/A"], ["None", "Some", ""]),
        (["+", "-"], ["+", "-"]),
        (["male", "MALE", "male.", "f"], ["male", "male", "male", "f"]),
        (["TRUE", "False"], ["true", "false"]),
        (["31/01/2024", "01/02/2024", "NA"], ["2024-01-31", "2024-02-01", ""]),
        (["1/31/24 1:05 PM", "1/2/24"], ["2024-01-31T13:05:00", "2024-01-02"]),
        (["01.02.2024", "3 Mar 2024", "March 4, 2024"], ["2024-02-01", "2024-03-03", "2024-03-04"]),
        (["2024-01-01T00:30:00+01:00"], ["2023-12-31T23:30:00"]),
        (["<b>x</b>", "=1+1"], ["<b>x</b>", "=1+1"]),
    ],
)
def test_cells(cells, expected):
    np.testing.assert_equal(column(*cells), expected)


def test_a_point_in_a_comma_separated_file_is_decimal():
    assert column("1.234", "5.678", separator=",") == [1.234, 5.678]


def test_another_column_settles_the_decimal_mark():
    check(read_pasted("a;b\n1.234;0,5\n2.000;1,5\n"), {"a": [1234, 2000], "b": [0.5, 1.5]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("x  y\n1  2.5\n30 4\n", {"x": [1, 30], "y": [2.5, 4]}),
        ("5.1,a\n4.9,b\n", {"column 1": [5.1, 4.9], "column 2": ["a", "b"]}),
        ("land,2019,2020\nPeru,5,3\nMali,7,2\n", {"land": ["Peru", "Mali"], "2019": [5, 7], "2020": [3, 2]}),
        (",x\n0,5\n1,7\n", {"column 1": [0, 1], "x": [5, 7]}),
        ("a,a,a (2)\n1,2,3\n", {"a": [1], "a (2)'": [2], "a (2)": [3]}),
        ("kind,n\nsum,1\nmax,2\nsum,3\n", {"kind": ["sum", "max", "sum"], "n": [1, 2, 3]}),
        ('a,n\n"two\nlines",1\n', {"a": ["two lines"], "n": [1]}),
        ("city,n\nRome,1\nNew York\n", {"city": ["Rome", "New York"], "n": [1, nan]}),
        ("date,n\n45293,1\n", {"date": ["2024-01-02"], "n": [1]}),
    ],
)
def test_layouts(text, expected):
    check(read_pasted(text), expected)


@pytest.mark.parametrize(
    ("text", "place", "readings"),
    [
        ("n;x\n1;5\n2;1.234\n", ("x", 3, "1.234"), {"point": [5, 1.234], "comma": [5, 1234]}),
        ('n,x\n1,"1,234"\n', ("x", 2, "1,234"), {"point": [1234], "comma": [1.234]}),
        ("n,x\n1,01/02/2024\n", ("x", 2, "01/02/2024"), {"day-first": ["2024-02-01"], "month-first": ["2024-01-02"]}),
        ("n,x\n1,5\n2,<3\n3,6\n", ("x", 3, "<3"), {"number": [5, nan, 6], "text": ["5", "<3", "6"]}),
        ("n,x\n1,5 kg\n2,3 g\n", ("x", 3, "3 g"), {"number": [5, 3], "text": ["5 kg", "3 g"]}),
        ("n,x\n1,AA\n2,Aa\n3,AA\n", ("x", 2, "AA"), {"merge": ["AA"] * 3, "keep": ["AA", "Aa", "AA"]}),
        ("n,x\n1,5\n2,1,234\n3,6\n", ("", 3, "2,1,234"), {"skip": [5, 6], "keep": [5, 1, 6]}),
        ('n,x\n1,"a\n2,b\n', ("", 2, '1,"a'), {"plain": ['"a', "b"]}),
    ],
)
def test_an_ambiguous_file_asks_and_takes_each_answer(text, place, readings):
    with pytest.raises(Ambiguous) as caught:
        read_pasted(text)
    error = caught.value
    assert (error.column, error.line, error.value) == place
    assert f"line {error.line}" in str(error)
    assert error.options.keys() == readings.keys()
    for answer, expected in readings.items():
        np.testing.assert_equal(read_pasted(text, choices={error.key: answer}).columns["x"].tolist(), expected)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("x,y\n1,5,2,5\n3,5,4,5\n", "long-rows"),
        ("Who,,Where\na,b,c\nx,y,z\nq,r,s\n", "header"),
        ("a,b\n1,2\n3,4\n\nc,d\n5,6\n7,8\n", "header"),
        ("10,20\n3,1\n5,2\n", "header"),
    ],
)
def test_a_doubtful_header_asks(text, key):
    with pytest.raises(Ambiguous) as caught:
        read_pasted(text)
    assert caught.value.key == key


def test_an_unknown_encoding_asks():
    content = CLEAN.encode("utf-16-le")
    with pytest.raises(Ambiguous, match="encoding"):
        read_table(content)
    check(read_table(content, choices={"encoding": "utf-16-le"}), EXPECTED)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"a,b\n", "no rows"),
        (lambda: b'[{"a": 1}]', "JSON"),
        (lambda: b"\xd0\xcf\x11\xe0....", "old Excel"),
        (lambda: b"PK\x03\x04....", "damaged"),
        (lambda: b"a,b\n" + b"1,2\n" * 100_001, "100,000 rows"),
        (lambda: b"\n" * 2_000_000, "100,000 rows"),
        (lambda: b"a," * 201 + b"\n" + b"1," * 201, "200 columns"),
        (lambda: b"1" * (20 * 2**20 + 1), "20 MB"),
        (lambda: b"a,b\n1," + b"x" * 200_000, "too long"),
        (lambda: "no such file.csv", "cannot be opened"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(TableError, match=cause):
        read_table(make())


def test_what_was_cleaned_is_reported():
    table = read_pasted("Sales\n\n" + SAVED_AS["accounts"] + "Total,1,2\n")
    assert table.units == {"price": "$", "share": "%"}
    assert table.empty_counts == {"city": 0, "price": 0, "share": 1}
    for mention in ("“Sales”", "line 7", "“$1,234.50” were read as 1234.5", "1 cell such as NA"):
        assert mention in " ".join(table.notes)
    assert read_pasted(CLEAN).notes == ()


def test_the_longest_table_reads_with_rising_progress():
    steps = read_table_in_steps(b"a,b\n" + b"1.5,x\n" * 99_999 + b"2," + b"y" * 100_000)
    fractions = []
    with pytest.raises(StopIteration) as finished:
        while True:
            fractions.append(next(steps))
    assert len(fractions) > 10 and fractions == sorted(fractions) and fractions[0] >= 0 and fractions[-1] == 1
    assert finished.value.value.row_count == 100_000
    assert finished.value.value.columns["b"].nbytes < 10_000_000  # not padded to the one long cell


def test_the_bundled_files_read_as_their_own_loaders_read_them():
    check(read_table(SEEDS / "data/penguins.csv"), {k: v.tolist() for k, v in penguins_table().columns.items()})
    read = read_table(SEEDS / "data/house-sales.csv", choices={"kind:id": "text", "kind:zipcode": "text"})
    check(read, {name: values.tolist() for name, values in house_sales_table().columns.items()})
    assert (read.kinds, read.name) == (house_sales_table().kinds, "house-sales.csv")


def test_a_table_goes_to_json_and_back():
    table = read_pasted(SAVED_AS["german"], name="shop")
    again = Table.from_json(json.loads(json.dumps(table.to_json(), allow_nan=False)))
    check(again, EXPECTED)
    assert (again.name, again.kinds, again.units, again.notes) == ("shop", table.kinds, table.units, table.notes)


@pytest.mark.parametrize("change", [{"values": [1]}, {"kind": "date"}, {"kind": "number"}, {"name": "price"}])
def test_a_damaged_saved_table_is_refused(change):
    saved = read_pasted(CLEAN).to_json()
    saved["columns"][0].update(change)
    with pytest.raises(TableError, match="damaged"):
        Table.from_json(saved)


def test_libraries_are_imported_only_when_needed(request):
    script = """
import sys
from fogwalk.data import tables, training
from fogwalk.data.tables.examples import penguins_table
training.suggest_plan(penguins_table())
tables.read_pasted("a,b\\n1,2")
assert not {"charset_normalizer", "openpyxl"} & sys.modules.keys()
tables.read_table(b"a,b\\n1,2")
assert "openpyxl" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=request.config.rootpath / "pylib", check=True)
