"""The same audit for what teachers use, and for what they give out."""

import pytest
from playwright.sync_api import expect

from tests.runs.handins.making import hand_in

from .audit import SMALL_PHONE, assert_sound, faults_of, tab_through
from .hands import Keyboard
from .test_activities import make_activity
from .test_hand_ins import give
from .visit import LAPTOP


@pytest.mark.full
@pytest.mark.parametrize("size", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])
def test_the_builder_an_activity_and_hand_ins_are_sound(visit, site, size):
    teacher = visit(f"{site}#page=teachers", viewport=size).ready()
    faults = {"empty page": faults_of(teacher)}
    link = make_activity(teacher, site)
    flagged = hand_in("Learner 2") | {"score": 2}
    tally = give(teacher, {"1.json": hand_in("Learner 1"), "2.json": flagged, "3.json": b"{"})
    expect(tally).to_contain_text("2 hand-ins checked")
    faults["page in use"] = faults_of(teacher)
    teacher.press("Learner 2")
    expect(teacher.page.get_by_role("dialog")).to_be_visible()
    faults["one hand-in"] = faults_of(teacher)
    teacher.page.keyboard.press("Escape")

    learner = visit(link, viewport=size).ready()
    faults["activity"] = faults_of(learner)
    opener = learner.lab.get_by_role("button", name="Hand in", exact=True)
    Keyboard(learner).use(opener)
    expect(learner.page.get_by_role("dialog").locator(".holds li").first).to_be_visible()
    faults["handing in"] = faults_of(learner)
    learner.page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    assert_sound(faults)
    tab_through(teacher)
    tab_through(learner)
