import csv
import io

import numpy as np
import pytest

from fogwalk.data.csv_export import write_csv


def written(header, *rows):
    return list(csv.reader(io.StringIO(write_csv(header, rows), newline="")))


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-1+2", "@SUM(A1)", "\tx", "\rx", " =1", '=HYPERLINK("a","b")'])
def test_a_formula_stays_text(cell):
    assert written([cell], [cell]) == [["'" + cell]] * 2


def test_numbers_and_ordinary_text_are_unchanged():
    row = [-1.5, np.float64(-1e-7), "+3", 0.1 + 0.2, 'a,"b"\n=c', np.nan, None]
    assert written(["x"], row)[1] == ["-1.5", "-1e-07", "+3", "0.30000000000000004", 'a,"b"\n=c', "", ""]
