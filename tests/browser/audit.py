"""What must hold in every state of the page, and a tour of those states."""

from playwright.sync_api import expect

from fogwalk.publish.places import SITE

from .hands import Keyboard

AXE = SITE / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
  const values = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly: { type: "tag", values }, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${id}: ${html} ${any[0]?.message ?? ""}`));
}"""
# Stricter than axe, which lets a small target off when it has room around it. Words within a sentence are exempt.
LAYOUT_FAULTS = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const { scrollWidth, clientWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [];
  for (const each of shown("button:not(.term), input, select, textarea, summary, .links a")) {
    const { width, height, left, right } = each.getBoundingClientRect(), name = each.outerHTML.slice(0, 120);
    if (Math.min(width, height) < 23.9) faults.push(`only ${width} by ${height} px: ${name}`);
    if ((left < 0 || right > clientWidth) && !each.closest(".scrolls")) faults.push(`off the side: ${name}`);
    if (each.matches("button") && each.scrollWidth > each.clientWidth + 1) faults.push(`cut short: ${name}`);
  }
  return faults;
}"""
LAPTOP_AT_200 = {"width": 683, "height": 384}
LAPTOP_AT_400 = {"width": 320, "height": 256}
SMALL_PHONE = {"width": 320, "height": 568}


def faults_of(visit, *, themes=("light", "dark")):
    """What axe finds in each theme, and then what is too small or does not fit."""
    page = visit.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    # Otherwise axe counts whatever happens to be scrolling under the header as a small target.
    page.evaluate("scrollTo(0, 0)")
    faults = []
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        faults += [f"{theme} {fault}" for fault in page.evaluate(RUN_AXE)]
    return faults + page.evaluate(LAYOUT_FAULTS)


def assert_sound(faults):
    """`faults` has a list for each state."""
    first_seen = {fault: state for state, found in reversed(faults.items()) for fault in found}
    assert not first_seen, "\n".join(f"{state}: {fault}" for fault, state in first_seen.items())


def tab_through(visit):
    """Forward through every stop, and back, which is when a sticky header hides things."""
    keyboard = Keyboard(visit)
    stops = visit.page.locator("a[href], button").locator("visible=true")
    stops.first.focus()
    keyboard.reach(stops.last)
    keyboard.reach(stops.first)


def unfold_everything(visit):
    visit.train(2)
    for name in ("More controls", "Challenges", "Look closer", "Pictures as words and numbers", "Going deeper"):
        if visit.lab.locator("summary", has_text=name).is_visible():
            visit.unfold(name)
    for term in visit.lab.locator(".term:visible").all()[:1]:
        term.click()
    expect(visit.lab.locator(".details > *").first).to_be_visible()
    expect(visit.lab.locator(".numbers table").first).to_be_visible()


def tour(visit):
    """Puts the open lab in one state after another, and names each."""
    lab = visit.lab
    unfold_everything(visit)
    visit.unfold("Save")
    yield "folds and menu"
    visit.page.keyboard.press("Escape")
    visit.open_code()
    visit.press("Next line")
    # Where an epoch has no lines to stop at, it is trained whole.
    expect(visit.page.locator('.open:is([data-epoch="3"], :has(.variables table))')).to_be_visible()
    if lab.locator(".exercises").is_visible():
        lab.locator(".exercises").select_option(index=1)
        visit.press("Hint")
    lab.locator("[data-challenge]").first.click()
    expect(lab.locator(".options")).to_be_visible()
    yield "code and prediction"
    visit.press("Code")
    lab.locator("[data-challenge]").last.click()
    expect(lab.locator(".challenge h3")).to_have_text(lab.locator("[data-challenge]").last.get_attribute("data-title"))
    lab.locator(".options button").first.click()
    expect(lab.locator(".challenge")).to_have_attribute("data-stage", "try")
    yield "challenge"
