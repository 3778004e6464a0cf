import json

import numpy as np
import pytest

from fogwalk.browser.session import Session
from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.run import Run
from fogwalk.scene import Axis, Images, Labels, Line, Panel, Points, Segments, boxes
from fogwalk.scene.tabulate import MOST_ROWS, tabulate

X, Y = Axis("area", 0, 10), Axis("price", 0, 10)


def table_of(*marks, x=X):
    return tabulate(Panel("panel", "Sales", x, Y, marks, ""))


def test_each_kind_of_mark_gives_its_own_numbers():
    table = table_of(
        Points([1, 2], 3.14159, label="sale"),
        Line([0, np.nan, 4], [5, np.nan, 6], label="fit"),
        Segments(1, 2, 1, -7, label="error"),
        boxes(1, 0, 2, 8, label="bar"),
        Labels(1, 2, "here"),
        Images(np.array([[0.25], [-0.5]]), 0, 0, 10, 4),
    )
    assert (table.title, table.header) == ("Sales", ("What", "area", "price", "Shows"))
    assert table.rows == [
        ("sale (1 of 2)", "1", "3.142", ""),
        ("sale (2 of 2)", "2", "3.142", ""),
        ("fit (1 of 2)", "0", "5", ""),
        ("fit (2 of 2)", "4", "6", ""),
        ("error", "1", "2 to −7", ""),
        ("bar", "1 to 2", "0 to 8", ""),
        ("text", "1", "2", "here"),
        ("shading (1 of 2)", "5", "1", "0.25"),
        ("shading (2 of 2)", "5", "3", "−0.5"),
    ]


def test_a_large_picture_is_sampled_from_end_to_end_and_says_so():
    table = table_of(Points(np.arange(100_000), 1, label="row"), Points(5, 5, label="lone"), Points([], []))
    assert table.title == "Sales (31 of 100,001 rows)"
    assert [table.rows[at][0] for at in (0, -2, -1)] == ["row (1 of 100,000)", "row (100,000 of 100,000)", "lone"]
    assert len(table_of(*(Points(at, 1) for at in range(500))).rows) == MOST_ROWS


def test_a_warped_or_named_axis_is_read_by_its_ticks():
    def places(*ticks):
        return [row[1] for row in table_of(Points([0, 0.4, 3], 1), x=X._replace(ticks=tuple(enumerate(ticks)))).rows]

    assert places("1%", "10%") == ["1%", "between 1% and 10%", "near 10%"]
    assert places("train", "test") == ["train", "near train", "near test"]


@pytest.mark.parametrize("lab_id", CHAPTER_OF)
def test_every_picture_has_words_and_a_table_only_when_asked(lab_id):
    session = Session()

    def ask(do, **more):
        return json.loads(session.handle(json.dumps({"do": do, "lab": lab_id, **more}))[0])

    ask("show")
    ask("closer", open=True)
    for challenge in (None, *lab_class(lab_id).challenges):
        if challenge:
            session.desks[lab_id].run = Run(lab_class(lab_id), challenge.settings)
        reply = ask("step")
        frame = reply["frame"]
        blocks = [*frame["stage"], *frame["below"], frame["curve"], *frame["details"]]
        descriptions = [block["description"] for block in blocks if block["type"] == "Panel"]
        assert "numbers" not in reply
        numbers = ask("numbers", unseen=True)["numbers"]
        assert all(descriptions)
        assert [note["text"] for _, note in numbers] == descriptions
        for table, _ in numbers:
            assert 0 < len(table["rows"]) <= MOST_ROWS, table["title"]
            assert "too large" not in str(table)
