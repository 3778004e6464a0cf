"""Reading, stepping through and editing the Python that is running."""

import json
import re

import pytest
from playwright.sync_api import expect

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.code.exercises import exercises_of
from fogwalk.runs.edited import model_source
from fogwalk.runs.run import Run
from fogwalk.runs.saved import save_run
from tests.runs.code.answers import ANSWERS, written

from .marks import everyday
from .visit import CANVAS_POLICY

UPDATE = "new_w = w - rate * gradient"
UPDATE_LINE = model_source("linear").partition(UPDATE)[0].count("\n") + 1


def with_update(code):
    return model_source("linear").replace(UPDATE, code.replace("\n", "\n    "))


def saved_run_with(tmp_path, source):
    saved = json.loads(save_run(Run(lab_class("houses")))) | {"code": {"linear": source}}
    (tmp_path / "theirs.json").write_text(json.dumps(saved))
    return tmp_path / "theirs.json"


@pytest.mark.parametrize("either", ["hosted", "single file"], indirect=True)
def test_a_flipped_sign_makes_the_loss_rise_and_restore_makes_it_fall(visit, either):
    page = visit(either).ready()
    start = page.loss
    page.open_code()
    page.write_code("linear", with_update("new_w = w + rate * gradient\nprint('<b>w</b> is', round(w))"))
    page.run_code()
    other = page.section("perceptron")
    before = float(other.get_attribute("data-loss"))
    page.train(10)
    assert page.loss > start
    expect(page.lab.locator(".printed")).to_contain_text("<b>w</b> is 126")
    expect(other).to_have_attribute("data-epoch", "10")
    assert float(other.get_attribute("data-loss")) < before
    assert "rate" not in page.page.url

    page.type_in("Learning rate", "0.05")
    page.train()
    page.press("Restore")
    page.expect_lab(loss=start)
    page.learns()
    assert page.page.url.endswith("lr=0.05")
    expect(page.lab.locator(".files")).not_to_contain_text("edited")


def test_bad_code_ends_in_a_clear_message_and_loses_nothing(visit, either):
    page = visit(either).ready()
    page.train(3)
    expect(page.section("backprop")).to_have_attribute("data-epoch", "3")
    where = {lab: page.section(lab).get_attribute("data-loss") for lab in ("houses", "backprop")}
    page.open_code()
    problems = page.lab.locator(".problems")
    for code, message in [
        ("new_w = (w -", rf"linear.py, line {UPDATE_LINE}"),
        ("new_w = w / (len(x) - 3)", rf"line {UPDATE_LINE}.*zero"),
        ("new_w = np.zeros(1_250_000_000)", rf"line {UPDATE_LINE}.*(memory|large|big)"),
        ("while True: pass", "You stopped the code"),
    ]:
        page.write_code("linear", with_update(code))
        page.press("Run")
        if "while" in code:
            expect(page.lab.locator(".waiting")).to_contain_text("still running")
            page.press("Stop")
        expect(problems).to_contain_text(re.compile(message))
        expect(problems).not_to_contain_text("Traceback")
        assert {lab: page.section(lab).get_attribute("data-loss") for lab in where} == where
    page.learns()

    page.page.reload()
    page.learns()
    page.open_code()
    expect(page.lab.locator(".standing")).to_contain_text("not running yet")
    expect(page.lab.locator(".files")).to_contain_text("linear.py (edited)")
    assert page.page.evaluate("workers.length") == 1


@pytest.mark.full
def test_a_loop_that_starts_in_mid_run_is_stopped_without_being_asked(visit, site):
    page = visit(f"{site}#lab=houses&speed=60").ready()
    page.train(2)
    page.open_code()
    page.write_code("linear", with_update(f"while w > 195: pass\n{UPDATE}"))
    page.run_code()
    page.expect_lab(epoch=0)
    page.press("Play")
    expect(page.lab.locator(".problems")).to_contain_text("loop that never ends")
    page.expect_lab(epoch=2)
    page.press("Play")
    page.expect_lab(status="converged")


def test_more_of_numpy_and_the_standard_library_load_on_demand(visit, either):
    page = visit(either).ready()
    page.open_code()
    uses = "import fractions, statistics\nprint(fractions.Fraction(2, 4), np.median(x), np.fft.fft([1, 1])[0])"
    page.write_code("linear", with_update(f"{uses}\n{UPDATE}"))
    page.run_code()
    page.train()
    expect(page.lab.locator(".printed")).to_contain_text("1/2 1.5 (2+0j)")
    page.write_code("linear", with_update(f"import torch\n{UPDATE}"))
    page.press("Run")
    expect(page.lab.locator(".problems")).to_contain_text("torch")


@pytest.mark.parametrize(
    ("lab_id", "presses", "line", "variable"),
    [
        ("houses", 3, "gradient = slope", "-241.667"),
        *everyday(
            [("perceptron", 1, "weights = correct", "shape (3,)"), ("backprop", 5, "delta = blame", "shape (1, ")]
        ),
    ],
)
def test_stepping_highlights_the_line_and_its_variables(visit, site, lab_id, presses, line, variable):
    page = visit(f"{site}#lab={lab_id}").ready()
    page.open_code()
    for _ in range(presses):
        page.press(lab_class(lab_id).substep_label)
    expect(page.lab.locator(".line-current")).to_contain_text(line)
    expect(page.lab.locator(".line-current")).to_be_in_viewport()
    expect(page.lab.locator(".variables")).to_contain_text(variable)


def test_next_line_walks_through_an_epoch_and_then_trains_it(visit, site):
    page = visit(site).ready()
    page.open_code()
    page.press("Next line")
    expect(page.lab.locator(".line-current")).to_contain_text("return w * x")
    expect(page.lab.locator(".variables")).to_contain_text("[150, 225, 300]")
    for _ in range(16):
        page.press("Next line")
    page.expect_lab(epoch=1)


def test_the_keyboard_can_leave_the_editor(visit, site):
    page = visit(site).ready()
    page.open_code()
    editor = page.lab.locator(".cm-content")
    editor.press("Escape")
    editor.press("Tab")
    expect(editor).not_to_be_focused()


@pytest.mark.parametrize("lab_id", list(filter(exercises_of, CHAPTER_OF)))
@pytest.mark.full
def test_each_exercise_accepts_right_answers_and_rejects_wrong_ones(visit, either, lab_id):
    page = visit(f"{either}#lab={lab_id}").ready()
    page.open_code()
    for exercise in exercises_of(lab_id):
        page.lab.get_by_label("Write it yourself").select_option(exercise.id)
        expect(page.lab.locator(".line-current")).to_be_visible()
        page.press("Hint")
        expect(page.lab.locator(".exercise li")).to_have_text([exercise.hints[0]])
        for kind, verdict in (("wrong", "^Not yet"), ("right", "^Passed")):
            for body in ANSWERS[exercise.id][kind]:
                page.write_code(exercise.model, written(exercise, body) + "\n")
                expect(page.lab.locator(".mark")).to_be_empty()
                page.press("Run")
                expect(page.lab.locator(".mark")).to_have_text(re.compile(verdict))
        page.press("Restore")


def test_code_in_a_file_waits_for_run_and_then_has_no_origin_or_network(visit, host, either, tmp_path):
    elsewhere = host({"index.html": b""})
    page = visit(either, also=[elsewhere.address]).ready()
    request = f"request = js.XMLHttpRequest.new()\nrequest.open('GET', '{elsewhere.address}', False)"
    send = "try: request.send()\nexcept Exception: print('refused')"
    spying = with_update(f"import js\nprint('origin', js.origin)\n{request}\n{send}\n{UPDATE}")
    page.lab.locator(".buttons input[type=file]").set_input_files(saved_run_with(tmp_path, spying))
    expect(page.lab.locator(".standing")).to_contain_text("came from a file")
    page.learns()
    page.page.reload()
    page.ready().open_code()
    expect(page.lab.locator(".standing")).to_contain_text("came from a file")
    assert page.page.evaluate("workers.length") == 1
    page.run_code()
    page.train()
    expect(page.lab.locator(".printed")).to_contain_text("origin null refused")
    assert elsewhere.sent == []
    page.forgive("Content Security Policy")
    page.frame.get_by_role("button", name="Real data").click()
    page.painted()


@pytest.mark.full
def test_under_canvas_policy_own_code_runs_and_someone_elses_does_not(visit, host, site_files, tmp_path):
    page = visit(host(site_files, headers=CANVAS_POLICY).address).ready()
    page.open_code()
    page.write_code("linear", with_update("new_w = 200"))
    page.run_code()
    page.train()
    assert page.loss == 0
    page.lab.locator(".buttons input[type=file]").set_input_files(saved_run_with(tmp_path, with_update("new_w = 1")))
    expect(page.lab.locator(".standing")).to_contain_text("came from a file")
    page.press("Run")
    expect(page.lab.locator(".problems")).to_contain_text("does not allow the isolated worker")
    page.press("Restore")
    page.run_code()
    page.forgive("Content Security Policy")
