"""A learner hands in, and a teacher checks."""

import csv
import io
import json
from base64 import urlsafe_b64encode

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import WebDriverWait

from fogwalk.pack import SINGLE_FILE
from fogwalk.runs.activity import Activity
from fogwalk.runs.code.exercises import exercises_of
from fogwalk.runs.rules import Rules
from tests.runs.code.answers import ANSWERS, written
from tests.runs.handins.making import CHALLENGES, hand_in

from .other_browsers import Driven, firefox
from .test_scorm import launch, leave, lms  # noqa: F401
from .visit import CANVAS_POLICY, DIST, Course

MARKUP = '=1+1 <img src=x onerror="console.error(1)">'
EXERCISE, OTHER_EXERCISE = exercises_of("houses")[:2]
RIGHT = written(EXERCISE, ANSWERS[EXERCISE.id]["right"][0])
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('Full', 'QuotaExceededError'); };"
DROP = """(element, [count, text]) => {
  const dataTransfer = new DataTransfer();
  for (let index = 0; index < count; index++) dataTransfer.items.add(new File([text], `${index}.json`));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
WATCH_PROGRESS = """(element) => {
  window.seen = new Set();
  new MutationObserver(() => seen.add(element.textContent)).observe(element, { childList: true });
}"""


def open_dialog(course):
    course.lab.get_by_role("button", name="Hand in", exact=True).click()
    return course.frame.get_by_role("dialog", name="Hand in your work")


def save(page, dialog, name):
    dialog.get_by_label("Your name").fill(name)
    with page.expect_download() as started:
        dialog.get_by_label("Your name").press("Enter")
    return json.loads(started.value.path().read_bytes())


def give(teacher, files):
    contents = {name: it if isinstance(it, bytes) else json.dumps(it).encode() for name, it in files.items()}
    picked = [{"name": name, "mimeType": "application/json", "buffer": data} for name, data in contents.items()]
    teacher.page.locator("#hand-ins input").set_input_files(picked)
    return teacher.page.locator("#hand-ins .tally")


def row_of(teacher, name):
    return teacher.page.locator("#hand-ins tbody tr", has=teacher.button(name))


def test_a_hand_in_survives_a_reload_and_is_checked_among_a_hundred(visit, either):
    page = visit(either).ready()
    page.pass_first_challenge()
    expect(open_dialog(page)).to_contain_text(f"1 of {len(CHALLENGES)} challenges passed")
    page.page.reload()
    page.ready().train(2)
    dialog = open_dialog(page)
    page.press("Save my hand-in")
    expect(dialog).to_contain_text("Type your name first.")
    mine = save(page.page, dialog, MARKUP)
    page.page.keyboard.press("Escape")

    files = {f"{index}.json": hand_in(f"Learner {index}") for index in range(99)} | {"mine.json": mine}
    files["1.json"]["challenges"][0]["run"]["history"][-1][1]["loss"] = 0
    files["2.json"]["score"] = 2
    files["3.json"] = json.dumps(files["3.json"]).encode()[:-30]
    files["5.json"] = files["4.json"]
    page.page.get_by_role("link", name="For teachers").click()
    page.page.locator("#hand-ins > .working span").evaluate(WATCH_PROGRESS)
    expect(give(page, files)).to_have_text("99 hand-ins checked, 4 flagged, 1 file could not be read.")
    assert "Checking 50 of 100" in page.page.evaluate("[...seen]")
    expect(page.page.locator("#hand-ins .broken")).to_contain_text("3.json It is cut off or damaged")
    expect(row_of(page, MARKUP).locator('[data-result="confirmed"]')).to_have_count(1)
    expect(row_of(page, MARKUP)).to_contain_text("predicted right")
    expect(row_of(page, "Learner 2")).to_contain_text("Claims a score of 2, but earns 1.")
    expect(row_of(page, "Learner 4").first).to_contain_text("Duplicate")
    page.press("Learner 1")
    expect(page.page.get_by_role("dialog", name="Learner 1")).to_contain_text("It claims 0 for “loss”, but scoring")
    page.press("Close")
    expect(page.button("Learner 1")).to_be_focused()

    with page.page.expect_download() as started:
        page.press("Download CSV")
    rows = {row["file"]: row for row in csv.DictReader(io.StringIO(started.value.path().read_text("utf-8-sig")))}
    assert (len(rows), rows["mine.json"]["name"], rows["mine.json"]["score"]) == (100, f"'{MARKUP}", "1")
    expect(page.section("houses")).to_have_attribute("data-epoch", "2")

    page.clear_progress()
    assert [key for key in page.page.evaluate("Object.keys(localStorage)") if " builder " not in key] == []


def test_code_runs_only_on_request_in_isolation_and_an_endless_loop_is_ended(visit, either):
    page = visit(f"{either}#page=teachers").ready()
    spy = "import js\njs.console.log('ran at ' + js.origin)  # <b>bold</b>\n"
    answers = [
        {"id": OTHER_EXERCISE.id, "source": f"{spy}import itertools\nsum(itertools.repeat(0))"},
        {"id": EXERCISE.id, "source": spy + RIGHT},
    ]
    logged = []
    page.page.on("console", lambda message: message.text.startswith("ran at") and logged.append(message.text))
    expect(give(page, {"a.json": hand_in(exercises=answers)})).to_have_text("1 hand-in checked.")
    page.press("Learner 1")
    dialog = page.page.get_by_role("dialog", name="Learner 1")
    dialog.locator("summary").last.click()
    expect(dialog.locator("pre").last).to_contain_text("# <b>bold</b>")
    assert logged == []

    page.page.clock.install()
    with page.page.expect_console_message(lambda message: message.text.startswith("ran at")):
        page.press("Run and mark the exercises")
    page.page.clock.fast_forward(10_000)
    marks = dialog.locator(".mark")
    expect(marks.first).to_contain_text("Not passed. The code was stopped after 10 seconds")
    expect(marks.last).to_contain_text("Passed. Right")
    assert set(logged) == {"ran at null"}
    page.press("Close")
    expect(row_of(page, "Learner 1")).to_contain_text("1 of 2")


@pytest.mark.full
def test_two_tabs_add_up_and_an_answer_outlives_restore(visit, site):
    first = visit(site).ready()
    second = Course(first.context.new_page())
    second.frame.goto(f"{site}#embed=1")
    second.ready().open_code()
    second.lab.locator(".exercises").select_option(EXERCISE.id)
    expect(second.lab.locator(".files")).to_contain_text("(edited)")
    second.write_code(EXERCISE.model, RIGHT)
    second.run_code()
    second.press("Restore")
    second.write_code("linear", "# mine")
    first.pass_first_challenge()
    file = save(first.page, open_dialog(first), "Learner 1")
    assert (file["score"], file["exercises"]) == (1, [{"id": EXERCISE.id, "source": RIGHT}])
    assert file["edits"] == [{"lab": "houses", "model": "linear", "source": "# mine"}]
    assert save(second.frame, open_dialog(second), "Learner 1") == file


@pytest.mark.full
def test_full_storage_is_said_and_loses_nothing_and_checking_can_be_cancelled(visit, site):
    page = visit(site, script=FULL_STORAGE).ready()
    page.pass_first_challenge()
    expect(page.page.locator("#notice")).to_contain_text("Press Hand in before you close")
    file = save(page.page, open_dialog(page), "Learner 1")
    assert file["score"] == 1
    page.press("Close")
    page.page.get_by_role("link", name="For teachers").click()
    tally, zone = page.page.locator("#hand-ins .tally"), page.page.locator(".drop-here")
    zone.evaluate(DROP, [1001, json.dumps(file)])
    expect(tally).to_contain_text("holds up to 1,000 files")
    zone.evaluate(DROP, [1000, json.dumps(file)])
    page.press("Cancel")
    expect(tally).to_contain_text("Cancelled. Not checked:")


@pytest.mark.full
def test_in_an_lms_the_dialog_says_what_the_file_will_lack(lms):  # noqa: F811
    course = launch(lms)
    course.pass_first_challenge()
    assert save(lms.page, open_dialog(course), "Learner 1")["score"] == 1
    assert lms.page.evaluate("localStorage.length") == 0
    course = launch(lms, leave(lms)[1])
    expect(open_dialog(course)).to_contain_text("will lack your runs for “Break it”")


@pytest.mark.full
def test_every_challenge_passed_on_the_desktop_is_confirmed_in_the_browser(visit, site):
    """Desktop numpy and WebAssembly round differently, which is harder than any two browsers."""
    page = visit(f"{site}#page=teachers").ready()
    expect(give(page, {"all.json": hand_in(passed=CHALLENGES, untried=())})).to_contain_text("1 hand-in checked")
    page.press("Learner 1")
    assert page.page.locator('.findings li:not(:has([data-result="confirmed"]))').all_inner_texts() == []
    expect(page.page.locator(".findings li")).to_have_count(len(CHALLENGES))


@pytest.mark.full
def test_where_the_host_forbids_isolation_no_code_runs_and_none_is_marked_wrong(visit, host, site_files):
    page = visit(f"{host(site_files, headers=CANVAS_POLICY).address}#page=teachers").ready()
    tally = give(page, {"a.json": hand_in(exercises=[{"id": EXERCISE.id, "source": RIGHT}])})
    page.press("Run and mark all exercises")
    expect(tally).to_contain_text("does not allow the isolated worker")
    expect(row_of(page, "Learner 1")).to_contain_text("1 not marked")
    page.forgive("Content Security Policy")


@pytest.mark.full
def test_a_hand_in_records_its_activity(visit, site):
    activity = Activity("week-1", MARKUP, "", True, {"houses": Rules({"w": 100})}, ("houses-break",)).to_json()
    page = visit(f"{site}#activity={urlsafe_b64encode(json.dumps(activity).encode()).decode().rstrip('=')}").ready()
    page.unfold("Challenges")  # an activity opens with them unfolded
    page.pass_first_challenge()
    file = save(page.page, open_dialog(page), "Learner 1")
    assert file["activity"] == {"id": "week-1", "title": MARKUP}
    teacher = visit(f"{site}#page=teachers").ready()
    give(teacher, {"a.json": file})
    expect(row_of(teacher, "Learner 1")).to_contain_text(f"1 of 11 right{MARKUP}confirmed")


@pytest.mark.full
def test_a_file_that_takes_for_ever_is_left_out(visit, site):
    """No file is known that does, so the worker is made to fall silent on one."""
    page = visit(f"{site}#page=teachers").ready()
    page.page.clock.install()
    page.page.evaluate("""() => {
      const stringify = JSON.stringify;
      JSON.stringify = (value, ...rest) => {
        if (value?.do === "check" && value.content.size === 4) {
          workers.at(-1).terminate();
          window.hung = true;
        }
        return stringify(value, ...rest);
      };
    }""")
    tally = give(page, {"a.json": hand_in(), "b.json": b"hang", "c.json": hand_in("Learner 2")})
    page.page.wait_for_function("window.hung")
    page.page.clock.fast_forward(61_000)
    expect(tally).to_have_text("2 hand-ins checked, 1 file could not be read.")
    expect(page.page.locator("#hand-ins .broken")).to_contain_text("b.json It was still being checked after 60")


@pytest.mark.full
@pytest.mark.parametrize("form", ["hosted", "single file"])
def test_a_hand_in_made_in_firefox_is_confirmed_in_chromium(visit, site, form, tmp_path):
    address = site if form == "hosted" else (DIST / SINGLE_FILE).as_uri()
    ids = ["backprop-no-bend", "imbalance-count", "splits-stop", "text-falsehood"]
    with firefox(downloads=tmp_path) as driver:
        page = Driven(driver, address)
        for id in ids:
            lab = CHALLENGES[id][0].id
            page.click(f"#tab-{lab}")
            page.wait(f'[data-lab="{lab}"].open .stage:not(:has(img)) canvas')
            page.click(f'[data-challenge="{id}"]')
            page.click(".open .challenge .options button")
            page.wait('.open .challenge[data-stage="try"]')
            page.click("#play")
            page.wait('.open .challenge[data-stage="passed"]')
        page.click(".open .hand-in")
        page.find("#hand-in-name").send_keys("Learner 1", Keys.ENTER)
        saved = tmp_path / "hand-in-Learner-1.json"
        WebDriverWait(driver, 60).until(lambda _: saved.exists() and saved.read_bytes().endswith(b"}"))
        assert driver.execute_script("return errors") == []
    teacher = visit(f"{address}#page=teachers").ready()
    expect(give(teacher, {saved.name: saved.read_bytes()})).to_have_text("1 hand-in checked.")
    expect(teacher.page.locator('[data-result="confirmed"]')).to_have_count(len(ids))
