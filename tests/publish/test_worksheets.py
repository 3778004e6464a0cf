import base64
import html
import math
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from fogwalk.data import SEEDS
from fogwalk.data.flawed import RISKY_FROM
from fogwalk.labs.course import CHAPTER_OF, CHAPTERS, Chapter, lab_class
from fogwalk.publish import worksheets, worksheets_questions, worksheets_routes
from fogwalk.publish.places import PACKAGE, SITE, BuildError

HOUSES = Chapter("one", "One lab", ["houses"])


@pytest.fixture(scope="module")
def files():
    return {name: data.decode() for name, data in worksheets.worksheets().items()}


@pytest.fixture
def questions(tmp_path, monkeypatch):
    """The houses' question file, not yet written, with an empty cache."""
    (tmp_path / "worksheets").mkdir()
    monkeypatch.setattr(worksheets, "SEEDS", tmp_path)
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "worksheets/houses.md"


def page(files, lab_id, suffix=""):
    sheet = files[f"worksheets/{CHAPTER_OF[lab_id].id}{suffix}.html"]
    return re.search(rf'<section id="{lab_id}">.*?</section>', sheet, re.DOTALL)[0]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def numbers(markup):
    return [float(re.sub(",", "", found).replace("−", "-")) for found in re.findall(r"−?\d(?:[,.]?\d)*", words(markup))]


def worked(files, lab_id, index=0):
    """The numbers that a question gives, and those that its answer puts in bold."""
    item = page(files, lab_id, "-key").split('<div class="item">')[index + 1]
    question, answer = item.partition("</b>")[2].split('<div class="answer">')
    return numbers(question), numbers(" ".join(re.findall(r"<strong>(.*?)</strong>", answer)))


def test_each_chapter_has_a_sheet_and_a_key_that_stand_alone(files):
    assert set(files) == {f"worksheets/{chapter.id}{end}.html" for chapter in CHAPTERS for end in ("", "-key")}
    for text in files.values():
        assert not re.search(r"<script|url\(|@import", text)
        assert all(address.startswith("data:") for address in re.findall(r'(?:src|href)="([^"]*)', text))


@pytest.mark.parametrize("lab_id", CHAPTER_OF)
def test_the_sheet_asks_everything_and_only_the_key_answers(files, lab_id):
    sheet, key = page(files, lab_id), page(files, lab_id, "-key")
    for challenge in lab_class(lab_id).challenges:
        for text in (challenge.question, challenge.task):
            assert " ".join(text.split()) in words(sheet)
        # The right option is marked up just as the wrong ones are.
        assert "".join(f"<span>{option}</span> " for option in challenge.options) in html.unescape(sheet)
        assert f"<strong>{challenge.options[challenge.answer]}.</strong>" in html.unescape(key)
    answers = [found[1] for found in re.findall(r'<(div|p) class="answer">(.*?)</\1>', key, re.DOTALL)]
    assert len(answers) == key.count('class="item"') == sheet.count('class="item')
    for answer in answers:
        assert words(answer)[-40:] not in words(sheet)
    assert not re.search(r"\bnan\b|np\.|\*\*|\{\{", words(key))
    assert {"Name", "Date"} <= set(words(sheet).split())


def test_the_houses_key_matches_the_steps_worked_in_fractions(files):
    # The gradient is 29/6 × (w − 200), and the loss is 29/12 × (w − 200)².
    assert worked(files, "houses")[1] == [6041.67, -241.67, 174.167]
    key = words(page(files, "houses", "-key"))
    assert all(figure in key for figure in ("1612.79", "186.653", f"The edge for these sales is {12 / 29:.4f}"))
    figures = re.findall(r'base64,([^"]*)', page(files, "houses"))
    assert "The loss for every w" in base64.b64decode(figures[1]).decode()


def test_the_perceptron_key_follows_from_the_printed_numbers(files):
    given, bold = worked(files, "perceptron")
    weights, point = np.array(given[:3]), np.array([*given[3:5], 1])
    after = weights - np.sign(weights @ point) * point
    assert bold == pytest.approx([weights @ point, *after, after @ point], abs=1e-3)


def test_the_landscape_key_follows_from_the_printed_numbers(files):
    (centre, steepness, rate, x, y, beta), bold = worked(files, "landscape")
    start = np.array([x, y])
    one = start - rate * np.array([x - centre, steepness * y])
    two = one - rate * np.array([one[0] - centre, steepness * one[1]])
    assert bold == pytest.approx([*one, *two, *(two + beta * (one - start))], abs=1e-3)


def test_the_backprop_key_follows_from_the_printed_numbers(files):
    (output, target, hidden, weight, *_), bold = worked(files, "backprop")
    delta = (output - target) * output * (1 - output)
    assert bold == pytest.approx([delta, delta * hidden, delta * weight * (1 - hidden**2)], rel=0.03)


def test_the_imbalance_key_follows_from_the_counts_in_the_figure(files):
    svg = base64.b64decode(re.search(r'base64,([^"]*)', page(files, "imbalance"))[1]).decode()
    bold = re.findall(r"<text[^>]*(?:700|bold)[^>]*>([\d,]+)</text>", svg)
    passed, alarms, missed, caught = numbers(" ".join(bold))
    total = passed + alarms + missed + caught
    shares = [
        (passed + caught) / total,
        caught / (caught + missed),
        caught / (caught + alarms),
        (passed + alarms) / total,
    ]
    assert worked(files, "imbalance")[1] == pytest.approx([100 * share for share in shares], abs=0.051)


def test_the_clusters_key_follows_from_the_printed_numbers(files):
    given, bold = worked(files, "clusters")
    *centres, bird = np.reshape(given, (4, 2))
    assert bold == pytest.approx([math.dist(centre, bird) ** 2 for centre in centres])


def test_the_maze_key_obeys_the_bellman_equation(files):
    (discount, reward, value, steps), bold = worked(files, "maze")
    assert bold == pytest.approx([discount * value, reward * discount ** (steps - 1)], abs=0.006)


def test_the_bad_data_key_names_the_true_rule(files):
    assert f"risky above {RISKY_FROM:g} mm" in page(files, "bad-data", "-key")


def test_a_lab_without_questions_still_gets_its_challenges(questions):
    sheet, key = (data.decode() for data in worksheets.chapter_sheets(HOUSES).values())
    assert "Hole in one" in sheet
    assert "perfect parabola" in key


def test_only_what_was_edited_is_worked_out_again(questions, monkeypatch):
    questions.write_text("## Question\nFirst?\n## Answer\nYes.")
    first = worksheets.chapter_sheets(HOUSES)
    monkeypatch.delattr(worksheets_routes, "explanations")
    questions.write_text("## Question\nSecond?\n## Answer\nYes.")
    assert b"Second?" in worksheets.chapter_sheets(HOUSES)["worksheets/one.html"]
    monkeypatch.delattr(worksheets_questions, "render")
    questions.write_text("## Question\nFirst?\n## Answer\nYes.")
    assert worksheets.chapter_sheets(HOUSES) == first


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("## Question\nWhy?\n### Answer\nBecause.", "must be followed by"),
        ("{{ missing }}", "missing"),
        ('{{ train("maze") }}', "only houses"),
        ('{{ train("houses", lr=99) }}', "Learning rate"),
        ('{{ figure(train("houses"), "hill") }}', "only sales, valley, curve"),
        ("## Timed: houses-race\nIt varies.", "no challenge called houses-race"),
    ],
)
def test_a_faulty_question_file_is_named(questions, source, cause):
    questions.write_text(source)
    with pytest.raises(BuildError, match=f"seeds/worksheets/houses.md: .*{cause}"):
        worksheets.chapter_sheets(HOUSES)


def made_apart(code, cache, script):
    environment = os.environ | {"PYTHONPATH": str(code), "FOGWALK_CACHE": str(cache), "PYTHONHASHSEED": "random"}
    script = f"from fogwalk.publish.worksheets import *; print({script})"
    return subprocess.check_output([sys.executable, "-c", script], env=environment)


@pytest.mark.full
def test_two_cold_builds_are_identical(tmp_path):
    first, second = (made_apart(PACKAGE.parent, tmp_path / name, "digest(*worksheets().values())") for name in "ab")
    assert first == second


@pytest.mark.full
def test_editing_a_model_changes_the_cached_key(tmp_path):
    for folder, name in (
        (PACKAGE, "pylib/fogwalk"),
        (SEEDS, "seeds"),
        (SITE / "templates", "site/templates"),
    ):
        shutil.copytree(folder, tmp_path / name)
    script = "chapter_sheets(Chapter('one', 'One', ['houses']))"
    assert b"0.4138" in made_apart(tmp_path / "pylib", tmp_path / "cache", script)
    with (tmp_path / "pylib/fogwalk/models/linear.py").open("a") as model:
        model.write("\ndef largest_safe_rate(x):\n    return 0.4321\n")
    assert b"0.4321" in made_apart(tmp_path / "pylib", tmp_path / "cache", script)
