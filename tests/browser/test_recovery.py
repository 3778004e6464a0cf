"""Nothing is lost to a dead worker, a reload, full storage, a second tab or a storm of clicks."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import fogwalk

from .test_scorm import launch, lms  # noqa: F401
from .visit import LAPTOP, PHONE, Course

PROSE = "The cat sat on the mat. A dog ran by. " * 20
CRASH = "workers.at(-1).dispatchEvent(new ErrorEvent('error'))"
# The worker crashes as it is sent any message of one kind.
POISON = f"""const spell = JSON.stringify;
JSON.stringify = (value, ...rest) => {{
  if (window.poison && value?.do === poison) {CRASH};
  return spell(value, ...rest);
}};"""
FILL_STORAGE = """for (const storage of [localStorage, sessionStorage])
  for (let size = 2 ** 22, n = 0; size >= 1; ) try { storage.setItem(n++, "x".repeat(size)); } catch { size /= 2; }"""


def expect_workers(page, count):
    page.page.wait_for_function("(count) => workers.length === count", arg=count)


def go_to(page, lab_id):
    page.frame.evaluate(f"location.hash = '#lab={lab_id}'")
    expect(page.section(lab_id)).to_be_visible()
    page.painted()


def paste_box(page):
    return page.lab.locator("textarea").first


def paste_text(page):
    page.lab.locator("details", has=page.frame.locator("textarea")).first.evaluate("(fold) => (fold.open = true)")
    paste_box(page).fill(PROSE)
    page.frame.locator("#train").dispatch_event("click")  # the box keeps the focus, as it would until a reload
    page.expect_lab(epoch=1)


def test_every_lab_comes_back_after_a_crash_and_a_reload_keeps_the_learners_own(visit, site):
    page = visit(f"{site}#lab=text").ready()
    paste_text(page)
    text_loss = page.loss
    go_to(page, "splits")
    page.train()
    page.press("Open the test set")
    expect(page.button("Open the test set")).to_have_count(0)
    go_to(page, "landscape")
    page.unfold("More controls")
    page.type_in("Starting x", "1.25")
    expect(page.page).to_have_url(re.compile("1.25"))
    go_to(page, "houses")
    page.unfold("Challenges")
    page.lab.locator("[data-challenge=houses-break]").click()
    page.press("The loss starts to grow")
    page.type_in("Learning rate", "0.5")
    page.train(2)

    page.page.evaluate(CRASH)
    expect(page.frame.locator("#notice")).to_contain_text("as you left it")
    page.train(3)  # pressed while Python is still restarting
    expect(page.lab.locator(".challenge")).to_contain_text("Passed.")
    expect(page.lab.locator(".rewind input")).to_have_attribute("max", "5")
    text = page.ask_python(do="look", lab="text")["summary"]
    assert (text["epoch"], text["loss"]) == (1, text_loss)

    page.page.reload()
    page.ready().expect_lab(epoch=0)
    moved = fogwalk.lab("landscape", x=1.25).loss
    expect(page.section("landscape")).to_have_attribute("data-loss", re.compile(f"^{str(moved)[:6]}"))
    go_to(page, "splits")
    expect(page.button("Open the test set")).to_have_count(0)
    go_to(page, "text")
    expect(paste_box(page)).to_have_value(PROSE)


def test_a_message_that_kills_python_is_tried_twice_and_then_left_out(visit, site):
    page = visit(site, script=POISON).ready()
    page.train(2)
    page.page.evaluate("window.poison = 'reset'")
    page.press("Reset")
    expect(page.frame.locator("#notice")).to_contain_text("stopped twice")
    page.train()
    assert (page.epoch, page.page.evaluate("workers.length")) == (3, 3)


@pytest.mark.full
def test_a_snapshot_that_kills_python_is_given_up(visit, site):
    page = visit(f"{site}#lab=houses&lr=0.2", script=POISON).ready()
    page.train(2)
    page.page.evaluate(f"window.poison = 'recover'; {CRASH}")
    expect(page.root).to_have_attribute("data-state", "failed")
    assert page.page.evaluate("workers.length") == 4
    page.frame.locator("#failure button").click()
    page.expect_lab(epoch=0)
    page.learns()
    expect(page.lab.get_by_label("Learning rate", exact=True)).to_have_value("0.2")


@pytest.mark.full
@pytest.mark.parametrize("death", ["silent", "fatal"])
def test_a_death_during_play_is_noticed_and_loses_no_epoch(visit, either, death):
    page = visit(f"{either}#lab=network&speed=60").ready()
    page.press("Play")
    page.expect_lab(epoch=re.compile(r"\d\d+"))
    if death == "silent":
        page.page.evaluate("workers[0].terminate()")
    else:
        # An exception that passes through the wasm is one of Pyodide's fatal errors.
        page.page.workers[0].evaluate("() => { performance.now = () => { throw new Error('broken clock'); }; }")
    expect(page.button("Play")).to_be_visible()
    shown = page.epoch, page.loss
    expect_workers(page, 2)
    expect(page.root).to_have_attribute("data-state", "ready")
    page.expect_lab(status="ready", epoch=shown[0])
    assert page.loss == shown[1]
    page.train()
    page.forgive("fatal error|broken clock|Stack|File " if death == "fatal" else "$^")


@pytest.mark.full
def test_two_tabs_keep_apart_and_full_storage_is_said_and_survived(visit, site):
    first = visit(f"{site}#lab=text").ready()
    paste_text(first)
    second = Course(first.context.new_page())
    second.frame.on("pageerror", lambda error: first.problems.append(str(error)))
    second.frame.goto(f"{site}#lab=text")
    expect(paste_box(second.ready())).to_have_value("")

    second.frame.evaluate(FILL_STORAGE)
    paste_text(second)
    expect(second.frame.locator("#notice")).to_contain_text("storage is full")
    second.frame.evaluate(CRASH)
    go_to(second, "houses")
    second.pass_first_challenge()
    go_to(second, "text")
    expect(paste_box(second)).to_have_value(PROSE)
    second.expect_lab(epoch=1)


@pytest.mark.full
def test_two_tabs_keep_each_others_edited_files(visit, site):
    first = visit(f"{site}#lab=backprop").ready()
    second = Course(first.context.new_page())
    second.frame.goto(f"{site}#lab=backprop")
    for tab in (first, second.ready()):
        tab.open_code()
    first.write_code("network", "# one")
    second.write_code("activations", "# two")
    first.page.reload()
    first.ready().open_code()
    for name in ("network", "activations"):
        expect(first.lab.locator(".files")).to_contain_text(f"{name}.py (edited)")


@pytest.mark.full
def test_a_table_outlives_a_crash_and_a_reload(visit, site):
    page = visit(f"{site}#lab=network").ready()
    rows = "size,price\n" + "".join(f"{row},{row * row % 97}\n" for row in range(300))
    page.lab.locator(".drop input").set_input_files(
        {"name": "own.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    expect(page.lab.locator(".drop")).to_contain_text("Loaded: own.csv")
    page.train()
    page.page.evaluate(CRASH)
    page.train()
    loss = page.loss
    page.page.reload()
    page.ready().train(2)
    assert page.loss == loss


@pytest.mark.full
def test_an_lms_recovers_and_keeps_nothing_for_the_next_pupil(lms):  # noqa: F811
    course = launch(lms)
    course.type_in("Learning rate", "0.2")
    course.train()
    lms.page.frames[1].evaluate(CRASH)
    course.train()
    assert lms.page.evaluate("sessionStorage.length + localStorage.length") == 0


# Picks something in view to use. Links, files and edited code lead off the page or into other tests.
TARGET = """([share, wanted]) => {
  document.querySelector("dialog[open]")?.close();
  const all = [...document.querySelectorAll(wanted)].filter((each) => each.checkVisibility() && !each.disabled
    && !each.closest(".menu, .drop, .code, .lesson, [data-page], #clear-progress, .show-code"));
  const chosen = all[Math.floor(share * all.length)];
  chosen?.scrollIntoView({ block: "center" });
  return chosen?.getBoundingClientRect().toJSON();
}"""
STATE = """async () => ({
  ...document.documentElement.dataset, link: location.hash, workers: workers.length,
  says: ["#notice", "#failure", "#loading"].map((part) => document.querySelector(part).innerText),
  painting: await new Promise((done) => { requestAnimationFrame(() => done(true)); setTimeout(done, 2000, false); }),
})"""
KINDS = {
    "[role=tab], .chapters [data-opens]": 3,
    "#play, #train, #reset": 4,
    "main button, main summary, main label:has([type=radio], [type=checkbox])": 6,
    "main canvas, main figure img, main [type=range]": 7,
}


@pytest.mark.full
@pytest.mark.parametrize("moves", [80, 1000])
def test_a_storm_of_clicks_drags_and_resizing_from_the_first_moment(visit, site, moves):
    page, random = visit(f"{site}#lab=houses&speed=max"), Random(moves)
    mouse = page.page.mouse
    page.press("Play")
    for _ in range(moves):
        if random.random() < 0.04:
            page.page.set_viewport_size(random.choice([LAPTOP, PHONE, {"width": 320, "height": 300}]))
        (kind,) = random.choices(list(KINDS), list(KINDS.values()))
        spots = [(random.random(), random.random()) for _ in range(random.choice([1, 3]) if "canvas" in kind else 1)]
        if box := page.page.evaluate(TARGET, [random.random(), kind]):
            for index, (across, down) in enumerate(spots):
                mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"])
                if not index:
                    mouse.down()
            mouse.up()
    page.page.set_viewport_size(LAPTOP)
    page.page.keyboard.press("Escape")
    assert not re.search(r"went wrong|restarted", page.frame.locator("#notice").text_content())
    assert not re.search(r"\b(NaN|nan|undefined|Infinity)\b", " ".join(page.frame.locator(".live").all_text_contents()))
    page.page.evaluate("location.hash = '#lab=houses&lr=0.0123'")
    try:
        expect(page.lab.get_by_label("Learning rate", exact=True)).to_have_value("0.0123")
    except AssertionError as error:
        # Where a storm gets to depends on timing, so a second run may not show the same fault.
        error.add_note(str(page.page.evaluate(STATE)))
        raise
    page.press("Reset")
    page.expect_lab(epoch=0)
    page.learns()
    assert page.page.evaluate("workers.length") == 1
