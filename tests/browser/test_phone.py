"""On a phone the pictures stack, and what a press does must still be seen."""

from playwright.sync_api import expect

from .visit import LAPTOP, PHONE

WRITTEN_AFTER = "(element) => getComputedStyle(element, '::after').content"


def test_a_phone_shows_results_and_help_and_keeps_tab_order(visit, site):
    page = visit(f"{site}#lab=houses&lr=0.6", viewport=PHONE, has_touch=True).ready()
    page.train(5)
    assert "epoch 5 · loss " in page.button("Train one epoch").evaluate(WRITTEN_AFTER)
    expect(page.lab.locator(".verdict")).to_contain_text("Diverged")
    expect(page.lab.locator(".verdict")).to_be_in_viewport(ratio=1)

    page.lab.locator(".way-back").tap()
    page.expect_lab(epoch=0)
    step = page.button("Step through")
    step.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    before = step.bounding_box()["y"]
    step.tap()
    expect(page.lab.locator(".below .steps")).to_be_in_viewport(ratio=1)
    assert abs(step.bounding_box()["y"] - before) < 2

    rate = page.lab.locator("[data-control=lr]")
    assert rate.evaluate(WRITTEN_AFTER) == "none"
    page.button("Explain these").tap()
    assert rate.get_attribute("title") in rate.evaluate(WRITTEN_AFTER)
    expect(page.lab.locator(".button-help")).to_be_visible()
    expect(page.lab.locator(".button-help")).to_contain_text(page.button("Add an odd sale").get_attribute("title"))

    for size, first in ((PHONE, ".main-controls"), (LAPTOP, ".curve")):
        page.page.set_viewport_size(size)
        cards = page.lab.locator(".side > .card")
        expect(cards.first.locator(first)).to_be_visible()
        assert cards.first.bounding_box()["y"] < cards.last.bounding_box()["y"]
