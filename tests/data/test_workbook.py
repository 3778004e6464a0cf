import io
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pytest

from fogwalk.data.tables import Ambiguous, TableError, read_table

ROWS = [["day", "x", "ok"], [date(2024, 1, 2), 1.234, True], [datetime(2024, 3, 4, 5, 6), None, False]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def with_sheet_xml(change):
    output = io.BytesIO()
    old = zipfile.ZipFile(io.BytesIO(workbook(data=ROWS)))
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return output.getvalue()


def test_stored_values_come_through_beside_a_title_and_a_sheet_of_notes():
    table = read_table(workbook(notes=[["Read this"]], data=[["Report"], [], *([None, *row] for row in ROWS)]))
    assert table.kinds == {"day": "date", "x": "number", "ok": "text"}
    assert table.columns["day"].tolist() == ["2024-01-02", "2024-03-04T05:06:00"]
    np.testing.assert_equal(table.columns["x"], [1.234, np.nan])
    assert table.columns["ok"].tolist() == ["true", "false"]


def test_a_stored_number_is_never_taken_for_thousands():
    assert read_table(workbook(data=[["a", "b"], [1.234, "0,5"]])).columns["a"].tolist() == [1.234]


def test_two_tables_ask_which():
    content = workbook(first=ROWS, second=[["a", "b"], [1, 2]])
    with pytest.raises(Ambiguous) as caught:
        read_table(content)
    assert list(caught.value.options) == ["first", "second"]
    assert list(read_table(content, choices={"sheet": "second"}).columns) == ["a", "b"]


def test_a_wrongly_stated_size_loses_no_rows():
    def shrink(xml):
        assert b"A1:C3" in xml
        return xml.replace(b"A1:C3", b"A1:A1")

    table = read_table(with_sheet_xml(shrink))
    assert (table.row_count, len(table.columns)) == (2, 3)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml[: len(xml) // 2], "damaged"),
        (lambda xml: xml + b" " * (100 * 2**20), "unpacks to more than 100 MB"),
        (lambda xml: xml.replace(b"</sheetData>", b"<row><c><v>1</v></c></row>" * 101_000 + b"</sheetData>"), "rows"),
        (lambda xml: xml.replace(b'r="C3"', b'r="XFD3"'), "200 columns"),
    ],
)
def test_a_bad_workbook_is_refused(change, cause):
    with pytest.raises(TableError, match=cause):
        read_table(with_sheet_xml(change))
