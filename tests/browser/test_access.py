"""WCAG 2.2 AA, as far as a program can tell. docs/accessibility.md says what that leaves out."""

import re

import pytest
from playwright.sync_api import expect

from fogwalk.labs.course import CHAPTER_OF, CHAPTERS

from .audit import (
    LAPTOP_AT_200,
    LAPTOP_AT_400,
    SMALL_PHONE,
    assert_sound,
    faults_of,
    tab_through,
    tour,
    unfold_everything,
)
from .hands import Keyboard
from .visit import LAPTOP

full = pytest.mark.full
# Notes all that a screen reader would be told: changes within live regions, and to the element in focus.
LISTEN = """() => {
  window.spoken = [];
  new MutationObserver((changes) => changes.forEach(({ target, attributeName }) => {
    const element = target instanceof Element ? target : target.parentElement;
    const live = element?.closest("[aria-live], [role=status], [role=alert]");
    if (!attributeName && live) spoken.push(element.textContent);
    if (attributeName && element === document.activeElement) spoken.push(element.getAttribute(attributeName));
  })).observe(document.body, {
    subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label", "aria-valuetext"],
  });
}"""
UP_TO_DATE = """() => {
  const lab = document.querySelector(".open"), { epoch } = lab.dataset;
  return document.querySelector("#announcer").textContent.includes(` ${epoch}. `) &&
    lab.querySelector(".numbers .when").textContent.endsWith(` ${epoch}.`);
}"""
COUNT_PICTURES = """(lab) => {
  window.pictures = 0;
  new MutationObserver(() => pictures++).observe(lab, { attributeFilter: ["data-epoch"] });
}"""
HAS_COLOUR = """(canvas, wanted) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  for (let at = 0; at < data.length; at += 4)
    if (data[at + 3] > 250 && wanted.every((value, index) => data[at + index] === value)) return true;
  return false;
}"""


def play_until(page, epoch):
    page.page.wait_for_function("(epoch) => +document.querySelector('.open').dataset.epoch >= epoch", arg=epoch)


@pytest.mark.parametrize("lab_id", [lab if lab == "houses" else pytest.param(lab, marks=full) for lab in CHAPTER_OF])
def test_every_state_of_a_lab_is_sound_on_a_laptop_and_at_320_px(visit, site, lab_id):
    page = visit(f"{site}#lab={lab_id}").ready()
    faults = {}
    for state in tour(page):
        for theme, size in (("dark", SMALL_PHONE), ("light", LAPTOP)):
            page.page.set_viewport_size(size)
            faults[state, theme] = faults_of(page, themes=[theme])
    assert_sound(faults)


@full
@pytest.mark.parametrize(
    ("lab_id", "size"),
    [(lab_id, LAPTOP_AT_200) for lab_id in CHAPTER_OF]
    + [(lab_id, size) for lab_id in ("houses", "network") for size in (LAPTOP, SMALL_PHONE, LAPTOP_AT_400)],
    ids=lambda each: each if isinstance(each, str) else "{width}x{height}".format(**each),
)
def test_focus_is_always_in_sight(visit, site, lab_id, size):
    page = visit(f"{site}#lab={lab_id}", viewport=size).ready()
    unfold_everything(page)
    assert_sound({"unfolded": faults_of(page, themes=[])})
    tab_through(page)
    if size != LAPTOP_AT_200:
        page.open_code()
        tab_through(page)


@full
@pytest.mark.parametrize("size", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])
def test_the_rest_of_the_site_is_sound(visit, site, site_files, host, size):
    faults = {}
    page = visit(f"{site}#lab=houses&lr=wrong", viewport=size).ready()
    page.pass_first_challenge()
    faults["notice, verdict and passed challenge"] = faults_of(page)
    page.open_code()
    page.write_code("linear", "def (")
    page.press("Run")
    expect(page.lab.locator(".problems li")).to_be_visible()
    faults["broken code"] = faults_of(page)
    page.press("Summary")
    faults["summary"] = faults_of(page)

    page = visit(f"{site}#lab=network&embed=1", viewport=size).ready()
    faults["embed"] = faults_of(page)
    rows = "".join(f"{row + 1},{row * 37 % 900 + 100}\t{row % 7}\t{row * 3}\n" for row in range(40))
    table = {"name": "prices.tsv", "mimeType": "", "buffer": f"price\trooms\tage\n{rows}".encode()}
    page.lab.locator(".drop input[type=file]").set_input_files(table)
    expect(page.lab.locator(".upload")).to_contain_text("price")
    faults["question about a table"] = faults_of(page)
    page.lab.locator(".upload button").first.click()
    expect(page.lab.locator(".drop")).to_contain_text("Loaded")
    unfold_everything(page)
    faults["own table"] = faults_of(page)

    page = visit(host({name: data for name, data in site_files.items() if "numpy-" not in name}).address, viewport=size)
    expect(page.root).to_have_attribute("data-state", "failed")
    faults["failure"] = faults_of(page)
    page.forgive("404")

    for name in (chapter.id + suffix for chapter in CHAPTERS for suffix in ("", "-key")):
        faults[name] = faults_of(visit(f"{site}worksheets/{name}.html", viewport=size))
    assert_sound(faults)


@pytest.mark.parametrize("lab_id", [lab if lab == "houses" else pytest.param(lab, marks=full) for lab in CHAPTER_OF])
def test_a_press_is_spoken_and_play_is_silent(visit, site, lab_id):
    page = visit(f"{site}#lab={lab_id}&speed=15").ready()
    numbers = page.lab.locator(".numbers")
    page.unfold("Pictures as words and numbers")
    expect(numbers.locator(".when")).to_have_text(re.compile(r" 0\.$"))
    page.train()
    page.page.wait_for_function(UP_TO_DATE)
    for canvas in page.lab.locator(".stage canvas").all():
        expect(numbers).to_contain_text(canvas.get_attribute("aria-label"))

    # Sampled within the page, because Play may stop by itself at any moment, and then it should speak.
    page.page.evaluate(LISTEN)
    heard, pictures = page.lab.evaluate("""async (lab) => {
      const [play, frame] = [document.querySelector("#play"), () => new Promise(requestAnimationFrame)];
      (lab.querySelector(".stage canvas[tabindex]") ?? lab.querySelector(".rewind input")).focus();
      await frame();
      spoken.length = 0;
      play.click();
      const seen = new Set();
      let heard = [];
      while (play.matches(".playing") && seen.size < 15) {
        heard = [...spoken];
        seen.add(lab.dataset.epoch);
        await frame();
      }
      if (play.matches(".playing")) play.click();
      return [heard, seen.size];
    }""")
    assert pictures > 1
    assert heard == []
    page.page.wait_for_function(UP_TO_DATE)


def test_the_keyboard_keeps_its_place_and_is_told_where_it_is(visit, site):
    page = visit(f"{site}#lab=houses&lr=0.5").ready()
    keyboard, focused = Keyboard(page), page.page.locator(":focus")
    page.train(5)
    keyboard.use(page.lab.locator(".way-back"))
    expect(page.lab.locator(".way-back")).to_be_hidden()
    expect(focused).to_have_class("card")

    keyboard.use(page.lab.locator(".menu summary"))
    keyboard.reach(page.button("Code"))
    expect(page.button("Save this run")).to_be_hidden()

    keyboard.use(page.lab.locator("[data-panel=valley] canvas"), "ArrowRight")
    expect(page.lab.locator("[data-panel=valley] .tip")).to_contain_text("w ($ per sq ft): 155;")

    page.page.evaluate("scrollTo(0, 900)")
    page.button("Play").focus()
    keyboard.tab()
    assert page.page.evaluate("scrollY") == 900


def test_less_motion_forced_colours_and_the_phone_header(visit, site):
    page = visit(f"{site}#lab=network&speed=60", viewport=SMALL_PHONE, reduced_motion="reduce").ready()
    brand, chapters, buttons = (
        page.page.locator(name).bounding_box() for name in (".brand", ".chapters", ".transport")
    )
    assert brand["x"] + brand["width"] <= chapters["x"]
    assert chapters["y"] + chapters["height"] + 6 <= buttons["y"]

    page.lab.evaluate(COUNT_PICTURES)
    page.press("Play")
    play_until(page, 40)
    assert page.page.evaluate("pictures") <= page.epoch / 4
    assert page.page.evaluate("document.getAnimations().length") == 0
    page.press("Pause")

    canvas = page.lab.locator(".stage canvas").first
    assert not canvas.evaluate(HAS_COLOUR, [0, 0, 0])
    for theme, text in (("light", [0, 0, 0]), ("dark", [255, 255, 255])):
        page.page.emulate_media(forced_colors="active", color_scheme=theme)
        page.page.wait_for_function(
            f"([canvas, wanted]) => ({HAS_COLOUR})(canvas, wanted)", arg=[canvas.element_handle(), text]
        )
