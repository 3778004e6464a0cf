"""An activity made in the builder, and opened each way. The LMS is the scorm-again runtime, not a real one."""

import io
import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.ui import WebDriverWait

from fogwalk.labs.course import CHAPTER_OF, CHAPTERS
from fogwalk.pack import SINGLE_FILE
from fogwalk.pack.page import cut_down
from fogwalk.pack.scorm import scorm_package
from fogwalk.pack.sharing import fragment
from fogwalk.runs.activity import FORMAT

from .audit import SMALL_PHONE, assert_sound, faults_of
from .other_browsers import Driven, firefox
from .test_hand_ins import open_dialog, save
from .test_recovery import CRASH
from .test_scorm import launch, leave, lms_address, unzipped
from .visit import DIST, LAPTOP, PHONE

TITLE = """</script><img src=x onerror="hacked=1"> R&D's <b>café</b> \\1"""
INSTRUCTIONS = '<!--downloads--><i>Raise</i> the rate.\nsrc="assets/none.svg"'
TWO_CHAPTERS = {
    "format": FORMAT,
    "version": 1,
    "id": "two-chapters",
    "title": "Two chapters",
    "labs": {"houses": {"settings": {"lr": 0.02}, "locked": ["lr"]}, "clusters": {"hidden": ["k"]}},
}


def make_activity(teacher, address):
    """Houses alone, with two challenges, its loss and starting point fixed, and a rate of the teacher's own."""
    page, builder = teacher.page, teacher.page.locator("#builder")
    builder.get_by_label("Title", exact=True).fill(TITLE)
    builder.get_by_label("Instructions").fill(INSTRUCTIONS)
    builder.get_by_label("Show the Code button").uncheck()
    builder.locator("#builder-labs [value=houses]").check()
    rate = builder.get_by_role("group", name="Starting settings").get_by_label("Learning rate", exact=True)
    rate.fill("0.02")
    rate.press("Enter")
    preview = builder.get_by_role("group", name="Preview", exact=True)
    expect(preview.get_by_label("Learning rate", exact=True)).to_have_value("0.02")
    expect(preview.locator("h5")).to_have_text(TITLE)

    builder.locator("summary", has_text="More controls").click()
    builder.locator(".access:has([data-control=loss]) > select").select_option("hidden")
    builder.locator(".access:has([data-control=w]) > select").select_option("locked")
    expect(builder.locator("#builder-not-ready")).to_contain_text("“One odd sale” in Houses counts, but your locks")
    expect(builder.locator("#builder-ways-out")).to_be_hidden()
    builder.get_by_label("One odd sale").uncheck()
    builder.get_by_label("Public address").fill(address)
    expect(builder.locator("#builder-share")).not_to_have_attribute("aria-busy", "true")
    assert page.evaluate("window.hacked") is None
    return builder.get_by_label("Link", exact=True).input_value()


def download(teacher, what, folder):
    with teacher.page.expect_download() as started:
        teacher.press(f"Download the {what}")
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def check_opens_with_locks(course):
    course.ready()
    expect(course.frame.locator("#assignment h2")).to_have_text(TITLE)
    assert course.frame.locator("#assignment p").inner_text() == INSTRUCTIONS
    assert course.root.evaluate("() => [document.title, window.hacked]") == [f"Houses · {TITLE}", None]
    expect(course.frame.locator("[data-lab]")).to_have_count(1)
    expect(course.lab.get_by_label("Learning rate", exact=True)).to_have_value("0.02")
    expect(course.lab.locator("[data-control=w] [type=number]")).to_be_disabled()
    expect(course.lab.locator("[data-control=loss]")).to_have_count(0)
    for absent in (course.button("Code"), course.frame.locator("#for-teachers")):
        expect(absent).to_be_hidden()
    expect(course.frame.locator("#progress")).to_contain_text("0 of 2 challenges")
    course.root.evaluate("() => location.replace((location.hash || '#lab=houses') + '&w=10')")
    expect(course.frame.locator("#notice")).to_contain_text("This activity locks")
    expect(course.lab.locator("[data-control=w] [type=number]")).to_have_value("150")
    course.learns()
    # The list of challenges starts open in an activity, and passing one begins by opening it.
    course.unfold("Challenges")


def test_an_activity_opens_with_its_locks_from_its_link_its_file_and_an_lms(
    visit, either, site, site_files, host, tmp_path
):
    teacher = visit(either).ready()
    teacher.page.get_by_role("link", name="For teachers").click()
    link = make_activity(teacher, site)
    snippet = teacher.page.locator("#builder-snippet").input_value()
    offline, scorm = (download(teacher, what, tmp_path) for what in ("offline file", "SCORM package"))
    assert offline.stat().st_size < 0.7 * (DIST / SINGLE_FILE).stat().st_size

    # The teacher's page is where the snippet is parsed, as a course page would.
    parse = """(text) => [...new DOMParser().parseFromString(text, "text/html").body.querySelectorAll("*")]
        .map((element) => [element.tagName, element.src, element.title])"""
    assert teacher.page.evaluate(parse, snippet) == [["IFRAME", link, TITLE]]
    teacher.page.close()

    if either == site:
        check_opens_with_locks(visit(link))
    check_opens_with_locks(visit(offline.as_uri()))

    files = unzipped(scorm)
    assert not [name for name, data in files.items() if name.startswith("assets/") and data != site_files[name]]
    assert ElementTree.fromstring(files["imsmanifest.xml"]).findtext(".//{*}title") == TITLE
    assert not [name for name in files if "real-data" in name or "library" in name or "perceptron" in name]
    lms = visit(lms_address(host, files))
    course = launch(lms)
    check_opens_with_locks(course)
    course.pass_first_challenge()
    handed_in = save(lms.page, open_dialog(course), "Learner 1")
    assert (handed_in["activity"]["title"], handed_in["score"], len(handed_in["challenges"])) == (TITLE, 1, 2)
    assert leave(lms)[1]["cmi"]["core"] == {"lesson_status": "incomplete", "score": {"raw": "50"}}


@pytest.mark.full
def test_a_link_made_in_the_single_file_needs_an_address_and_keeps_progress_apart(visit, site):
    teacher = visit(f"{(DIST / SINGLE_FILE).as_uri()}#page=teachers", also=[site]).ready()
    assert make_activity(teacher, "") == ""
    expect(teacher.frame.locator("#builder-unlinked")).to_contain_text("needs the web address")
    teacher.page.get_by_label("Public address").fill(site)
    expect(teacher.frame.locator("#builder-links")).to_be_visible()
    teacher.page.goto(teacher.page.locator("#builder-link").input_value())
    check_opens_with_locks(teacher)
    teacher.pass_first_challenge()
    teacher.page.reload()
    expect(teacher.frame.locator("#progress")).to_contain_text("1 of 2")
    teacher.page.goto(site + "#lab=houses")
    expect(teacher.frame.locator("#progress")).to_contain_text("0 of 45")


@pytest.mark.full
def test_locks_outlive_a_crash_in_a_file_with_the_least_runtime(visit, site, tmp_path):
    teacher = visit(site + "#page=teachers").ready()
    make_activity(teacher, site)
    learner = visit(download(teacher, "offline file", tmp_path).as_uri())
    check_opens_with_locks(learner)
    learner.page.evaluate(CRASH)
    expect(learner.frame.locator("#notice")).to_contain_text("as you left it")
    learner.train()
    assert learner.epoch == 3
    learner.page.evaluate("location.hash = '#lab=houses&w=20'")
    expect(learner.frame.locator("#notice")).to_contain_text("This activity locks")
    assert json.loads(learner.download("Save this run").path().read_bytes())["settings"]["w"] == 150


def test_a_copy_asked_for_a_pack_that_it_lacks_says_so_and_carries_on(visit, host, site_files):
    page = cut_down(site_files["index.html"], CHAPTER_OF, unused=["files"])
    learner = visit(host(site_files | {"index.html": page}).address).ready()
    learner.unfold("Save")
    learner.press("Save this run")
    expect(learner.frame.locator("#notice")).to_contain_text("this copy was made without")
    learner.learns()


def test_the_draft_survives_a_reload_and_an_activity_reopens_from_its_link(visit, site):
    teacher = visit(site + "#page=teachers", viewport=PHONE | {"width": 320})
    page, title = teacher.page, teacher.page.get_by_label("Title", exact=True)
    title.fill("Half done")
    page.locator("#builder-labs [value=maze]").check()
    page.reload()
    expect(title).to_have_value("Half done")
    expect(page.locator("#builder-lab")).to_have_value("maze")

    link = site + fragment(TWO_CHAPTERS)
    for pasted, news in ((link[:-9], "cut off or damaged"), (site, "holds no activity"), (link, "Opened.")):
        page.get_by_label("Link of an activity").fill(pasted)
        teacher.press("Reopen")
        expect(page.locator("#builder-reopened")).to_contain_text(news)
    expect(page.get_by_label("Learning rate: for learners")).to_have_value("locked")
    page.get_by_label("Explain each control").check()
    row = page.locator(".access", has=page.get_by_label("Learning rate: for learners"))
    assert "How far" in row.evaluate("(row) => getComputedStyle(row, '::after').content")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(page.get_by_text("This address works only on this computer")).to_be_visible()
    page.get_by_label("Public address").fill("https://localhost.example/")
    expect(page.get_by_text("This address works only on this computer")).to_be_hidden()
    teacher.press("Check hand-ins")
    expect(teacher.button("Choose hand-ins…")).to_be_in_viewport()
    assert "two-chapters" in page.evaluate("JSON.stringify(localStorage)")
    teacher.press("Go back to “Half done”")
    expect(title).to_have_value("Half done")


@pytest.mark.full
def test_locks_hold_across_tabs_and_for_edited_code(visit, site):
    learner = visit(site + fragment(TWO_CHAPTERS)).ready()
    expect(learner.frame.get_by_role("tab")).to_have_count(2)
    learner.open_tab("clusters")
    expect(learner.lab.locator("[data-control=k]")).to_have_count(0)
    learner.page.reload()
    learner.ready().open_tab("houses")
    learner.open_code()
    source = (DIST.parent / "pylib/fogwalk/models/linear.py").read_text()
    learner.write_code("linear", source + "\n# edited\n")
    learner.run_code()
    learner.train()
    message = json.dumps({"do": "set", "lab": "houses", "key": "lr", "value": 0.3})
    reply = json.loads(learner.page.evaluate("async (text) => (await workers[1].sync.handle(text))[0]", message))
    assert reply["say"] == "This activity locks: Learning rate."


@pytest.mark.full
def test_a_damaged_link_opens_nothing_and_says_why(visit, site):
    misspelt = fragment(TWO_CHAPTERS | {"labs": {"houses": {"locked": ["rate"]}}})
    for link, why in ((fragment(TWO_CHAPTERS)[:-9], "cut off or damaged"), (misspelt, "“rate” is not a control")):
        learner = visit(site + link)
        expect(learner.frame.get_by_role("alert")).to_contain_text(why)
        expect(learner.lab).to_be_hidden()


@pytest.mark.full
def test_a_package_in_which_nothing_counts_is_complete_with_no_score(visit, host, site_files):
    built = {name: data for name, data in site_files.items() if name.startswith(("assets/", "index.html"))}
    lms = visit(lms_address(host, unzipped(io.BytesIO(scorm_package(built, TWO_CHAPTERS)))))
    launch(lms).learns()
    assert leave(lms)[1]["cmi"]["core"] == {"lesson_status": "completed", "score": {"raw": ""}}


@pytest.mark.full
def test_an_offline_file_made_by_keyboard_in_firefox_opens_in_chromium(visit, tmp_path):
    with firefox(tmp_path) as driver:
        page = Driven(driver, f"{(DIST / SINGLE_FILE).as_uri()}#page=teachers")
        page.find("#builder-title").send_keys("Mazes")
        page.find("#builder-labs [value=maze]").send_keys(" ")
        page.wait(".access:has([data-control=discount]) > select").send_keys("L")
        page.wait("#builder-preview [data-locked]")
        page.wait("#builder-share:not([aria-busy]) [data-package=file]").send_keys(" ")
        made = tmp_path / "mazes.html"
        WebDriverWait(driver, 90).until(lambda _: made.exists() and made.read_bytes().rstrip().endswith(b"</html>"))
        assert driver.execute_script("return errors") == []
    learner = visit(made.as_uri()).ready()
    expect(learner.lab.locator("[data-control=discount] [type=number]")).to_be_disabled()
    learner.train()


@pytest.mark.full
@pytest.mark.parametrize("viewport", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])
def test_the_builder_and_an_activity_pass_the_accessibility_audit(visit, site, viewport):
    teacher = visit(site + "#page=teachers", viewport=viewport).ready()
    faults = {"empty": faults_of(teacher)}
    link = make_activity(teacher, site)
    faults["filled in"] = faults_of(teacher)
    faults["activity"] = faults_of(visit(link, viewport=viewport).ready())
    assert_sound(faults)


@pytest.mark.full
def test_every_lab_can_be_set_up_in_the_browser(visit, site):
    builder = visit(site + "#page=teachers").ready().page.locator("#builder")
    builder.get_by_label("Title", exact=True).fill("Everything")
    for lab in CHAPTER_OF:
        builder.locator(f"#builder-labs [value={lab}]").check()
        expect(builder.locator("#builder-set-up")).not_to_have_class("stale")
        for choice in builder.locator(".access > select:visible").all():
            choice.select_option("locked")
        expect(builder.locator("#builder-preview [data-locked]").first).to_be_visible()
        expect(builder.locator("#builder-share")).not_to_have_attribute("aria-busy", "true")
        for blocked in builder.locator("fieldset:visible .toggle:has(+ .blocked:not(:empty)) input").all():
            blocked.uncheck()
    expect(builder.locator("#builder-share")).not_to_have_attribute("aria-busy", "true")
    learner = visit(builder.get_by_label("Link", exact=True).input_value()).ready()
    for chapter in CHAPTERS:
        learner.page.locator(f".chapters [data-chapter={chapter.id}]").click()
        learner.train()
        expect(learner.lab.locator("[data-locked]").first).to_be_visible()
