"""The page as a learner uses it, on the built site with real Pyodide."""

import re
import threading

import pytest
from playwright.sync_api import expect

from bench.host import gzipped
from fogwalk.labs.course import CHAPTERS

from .marks import everyday
from .visit import PHONE


@pytest.mark.parametrize(
    "chapter", [CHAPTERS[0], *everyday([(later,) for later in CHAPTERS[1:]])], ids=lambda chapter: chapter.id
)
def test_one_button_trains_the_whole_chapter(visit, site, chapter):
    page = visit(f"{site}#lab={chapter.labs[0]}").ready()
    before = {}
    for lab in chapter.labs[::-1]:
        page.open_tab(lab)
        before[lab] = page.loss, page.pixels()
    for epoch in range(1, 11):
        page.press("Train one epoch")
        for lab in chapter.labs:
            expect(page.section(lab)).to_have_attribute("data-epoch", str(epoch))
            expect(page.frame.locator(f"#tab-{lab} .tab-epoch")).to_have_text(str(epoch))
    for lab in chapter.labs:
        page.open_tab(lab)
        expect(page.lab.locator(".readouts dd").first).to_have_text("10")
        assert page.loss < before[lab][0]
        assert page.pixels() != before[lab][1]
        for part in (page.lab.locator(".stage"), page.lab.locator(".curve"), page.lab.locator(".main-controls")):
            expect(part).to_be_in_viewport(ratio=1)


def test_houses_shows_the_numbers_of_the_worked_example(visit, site):
    page = visit(site).ready()
    readouts = page.lab.locator(".readouts")
    expect(readouts).to_contain_text("6041.67")
    page.train()
    expect(readouts).to_contain_text(re.compile("1612.79.*174.167"))
    page.train(9)
    expect(readouts).to_contain_text("199.932")
    page.unfold("Look closer")
    expect(page.lab.get_by_role("row").nth(3)).to_have_text(re.compile("2186.653430.53"))


def test_houses_converges_just_below_the_safe_rate(visit, site):
    page = visit(f"{site}#lab=houses&lr=0.41&speed=max").ready()
    page.press("Play")
    page.expect_lab(status="converged")
    expect(page.button("Play")).to_be_visible()
    assert page.loss < 1e-3


@pytest.mark.parametrize(("rate", "factor"), [("0.42", "1.03"), ("0.5", "1.42")])
def test_houses_explains_divergence_and_offers_a_way_back(visit, site, rate, factor):
    page = visit(f"{site}#lab=houses&lr={rate}&speed=max").ready()
    page.press("Play")
    page.expect_lab(status="diverged", epoch=5)
    expect(page.lab.locator(".message")).to_contain_text(re.compile(f"{factor} times.*below 0.4138"))
    page.press("Start again at 0.1")
    page.expect_lab(status="ready", epoch=0)
    page.learns()


def test_dragging_the_dot_moves_w_and_back_undoes_it(visit, site):
    page = visit(f"{site}#lab=houses&w=140").ready()
    x, y = page.spot("valley", "model")
    page.page.mouse.move(x - 8, y)
    page.page.mouse.down()
    page.page.mouse.move(x + 60, y, steps=6)
    page.page.mouse.up()
    expect(page.page).to_have_url(re.compile(r"w=1[78]\d$"))
    assert page.loss < 2500
    page.page.go_back()
    page.expect_lab(loss=8700)


def test_a_finger_can_tap_a_thing_and_then_its_new_place(visit, site):
    page = visit(site, viewport=PHONE, has_touch=True).ready()
    x, y = page.spot("valley", "model")
    page.page.touchscreen.tap(x - 8, y)
    expect(page.lab.get_by_text("Tap where w should go.")).to_be_visible()
    page.page.touchscreen.tap(x + 50, y - 30)
    expect(page.page).to_have_url(re.compile(r"w=(1[89]|20)\d$"))
    assert page.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_keyboard_alone_trains_moves_and_changes_tab(visit, site):
    page = visit(site).ready()
    keys = page.page.keyboard

    def tab_to(locator):
        for _ in range(40):
            if locator.evaluate("(element) => element === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError("Tab never got there")

    tab_to(page.button("Train one epoch"))
    keys.press("Enter")
    page.expect_lab(epoch=1)
    tab_to(page.frame.get_by_role("tab", name="Houses"))
    keys.press("End")
    page.expect_lab(lab=CHAPTERS[0].labs[-1])
    keys.press("Home")
    page.expect_lab(lab="houses")
    tab_to(page.lab.locator("[data-panel=sales] canvas"))
    keys.press("Space")
    keys.press("Enter")
    expect(page.page).to_have_url(re.compile("sales=1,200;1.5,300;2,400;1.6,360$"))
    tab_to(page.lab.locator("[data-panel=valley] canvas"))
    keys.press("ArrowRight")
    expect(page.page).to_have_url(re.compile("w=179"))
    tab_to(page.lab.get_by_label("Learning rate slider"))
    for _ in range(3):
        keys.press("ArrowRight")
    expect(page.page).to_have_url(re.compile("lr=0.1[12]"))


def test_play_pause_rewind_pin_and_reset(visit, site):
    page = visit(f"{site}#lab=houses&lr=0.001&speed=60").ready()
    start = page.loss
    page.press("Play")
    page.expect_lab(status="running", epoch=re.compile(r"\d\d"))
    page.press("Pause")
    page.expect_lab(status="ready")
    page.press("Pin this run")
    expect(page.button("Unpin")).to_be_visible()
    page.lab.get_by_label("Rewind").fill("0")
    page.expect_lab(epoch=0, loss=start)
    page.train(2)
    page.type_in("Learning rate", "0.1")
    page.train()
    assert page.loss == pytest.approx(start * (1 - 0.029 / 6) ** 4 * (1 - 2.9 / 6) ** 2)
    page.press("Reset")
    page.expect_lab(epoch=0, loss=start)


def test_a_link_names_what_is_wrong_and_applies_the_rest(visit, site):
    page = visit(f"{site}#lab=houses&lr=fast&<b>x</b>=1&w=100").ready()
    expect(page.frame.locator("#notice")).to_contain_text(re.compile("Learning rate.*“fast”.*“<b>x</b>”"))
    expect(page.lab.get_by_label("Starting w", exact=True)).to_have_value("100")
    expect(page.page).to_have_url(f"{site}#lab=houses&w=100")
    page.open_tab(CHAPTERS[0].labs[-1])
    page.page.go_back()
    page.expect_lab(lab="houses")
    expect(page.lab.get_by_label("Starting w", exact=True)).to_have_value("100")


def test_a_bad_value_typed_in_is_named_and_put_back(visit, site):
    page = visit(site).ready()
    page.train()
    page.type_in("Starting w", "9000")
    expect(page.lab.locator(".message")).to_contain_text("from 0 to 400")
    expect(page.lab.get_by_label("Starting w", exact=True)).to_have_value("150")
    assert page.epoch == 1


def test_a_box_follows_the_lab_again_after_typing_that_changed_nothing(visit, site):
    page = visit(site).ready()
    box = page.lab.get_by_label("Learning rate", exact=True)
    for key in ("End", "5", "Backspace", "Tab"):
        box.press(key)
    page.page.evaluate("location.hash = '#lab=houses&lr=0.25'")
    expect(box).to_have_value("0.25")


def test_the_page_is_usable_while_python_loads(visit, host, site_files):
    server = host(site_files)
    held = server.held[next(name for name in site_files if "/numpy-" in name)] = threading.Event()
    page = visit(f"{server.address}#lab=houses&w=100")
    expect(page.lab.locator(".stage img").first).to_have_js_property("complete", True)
    expect(page.lab.get_by_role("heading", name="How wrong are we?")).to_be_visible()
    expect(page.lab).to_have_attribute("data-preview", "")
    expect(page.frame.locator("#loading")).to_contain_text(re.compile(r"[45]\.\d of [67]\.\d MB"))
    # Pulled at as a live picture would be, a still must not come away and be dropped on the page as a file.
    expect(page.lab.locator(".stage img").first).to_have_js_property("draggable", False)
    page.type_in("Learning rate", "0.2")
    page.press("Train one epoch")
    page.press("Train one epoch")
    held.set()
    page.ready().expect_lab(epoch=2)
    assert page.loss == pytest.approx(4 * 6041.6667 * (1 - 5.8 / 6) ** 4, rel=1e-6)

    sent = dict(server.sent)
    assert sum(sent.values()) <= 7_200_000
    assert sum(len(gzipped(site_files[name])) for name in sent if not re.search(r"\.bin|worker", name)) <= 200_000


def test_a_challenge_waits_for_the_prediction_and_is_remembered(visit, site):
    page = visit(site).ready()
    page.unfold("Challenges")
    page.lab.locator("[data-challenge=houses-one-step]").click()
    page.press("Train one epoch")
    expect(page.lab.locator(".message")).to_contain_text("prediction first")
    assert page.epoch == 0
    page.unfold("Challenges")
    page.pass_first_challenge()
    page.page.reload()
    expect(page.frame.locator("#passed-count")).to_have_text("1")
    page.press("Clear my progress")
    page.press("Keep it")
    page.ready().open_code()
    page.write_code("linear", "# mine")
    expect(page.frame.locator("#passed-count")).to_have_text("1")
    page.clear_progress()
    assert page.page.evaluate("Object.keys(localStorage)") == []
    expect(page.lab).to_be_visible()
    expect(page.frame.locator("#passed-count")).to_have_text("0")
