"""Every challenge is passed through the page by keyboard alone, and by touch alone at 320 px."""

from itertools import product

import pytest

from fogwalk.labs.course import CHAPTER_OF, lab_class

from .audit import SMALL_PHONE
from .hands import WATCH_PLOTS, Finger, Keyboard
from .marks import everyday

TOUCH = {"viewport": SMALL_PHONE, "has_touch": True, "is_mobile": True}
LEARNERS = {"keyboard": (Keyboard, {}), "touch": (Finger, TOUCH)}


@pytest.mark.parametrize(
    ("lab_id", "learner"), everyday(list(product(CHAPTER_OF, LEARNERS)), ("houses", "keyboard"), ("batches", "touch"))
)
def test_every_challenge_can_be_passed(visit, site, lab_id, learner):
    kind, device = LEARNERS[learner]
    page = visit(f"{site}#lab={lab_id}", script=WATCH_PLOTS, **device).ready()
    challenges = lab_class(lab_id).challenges
    for challenge in challenges:
        kind(page).pass_challenge(lab_id, challenge)
    assert page.lab.locator(".passed-count").inner_text() == str(len(challenges))
