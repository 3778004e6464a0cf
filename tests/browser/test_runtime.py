"""The cut-down runtime has all that the labs use, and gives desktop Python's numbers."""

import json

import pytest

from fogwalk.browser.session import Session
from fogwalk.labs import Choice, Enter, Press, Toggle, Touch, Train
from fogwalk.labs.course import CHAPTER_OF, lab_class

from .marks import everyday


def messages_for(move):
    match move:
        case Train(epochs):
            return [{"do": "step"}] * epochs
        case Press(action):
            return [{"do": "press", "key": action}]
        case Enter():
            return [{"do": "enter", **move._asdict()}]
        case Touch():
            return [{"do": "touch", **move._asdict()}]
    return [{"do": "set", "key": key, "value": value} for key, value in move.items()]


@pytest.mark.parametrize("lab_id", everyday(CHAPTER_OF, "overfitting", "network", "clusters"))
def test_the_browser_agrees_with_the_desktop_in_every_view(visit, site, lab_id):
    page, desktop = visit(f"{site}#lab={lab_id}").ready(), Session()
    lab = lab_class(lab_id)

    def both(**message):
        there = page.ask_python(lab=lab_id, **message)
        here = json.loads(desktop.handle(json.dumps({"lab": lab_id, **message}))[0])
        assert not there.get("notice"), message
        assert there["summary"]["epoch"] == here["summary"]["epoch"], message
        loss = here["summary"]["loss"]  # None where there are no data
        assert there["summary"]["loss"] == (None if loss is None else pytest.approx(loss, rel=1e-6, abs=1e-12)), message

    both(do="show")
    both(do="closer", open=True)
    for message in ("step", "step", "substep", "step"):
        both(do=message)
    for key, setting in lab.settings.items():
        values = (
            list(setting.options)
            if isinstance(setting, Choice)
            else [not setting.default] * isinstance(setting, Toggle)
        )
        for value in values:
            if value != setting.default:
                both(do="open", link=f"#lab={lab_id}")
                both(do="set", key=key, value=value)
                both(do="step")
    for key, action in lab.actions.items():
        both(do="open", link=f"#lab={lab_id}")
        if action.when(desktop.desks[lab_id].run.lab):
            both(do="press", key=key)


@pytest.mark.parametrize("lab_id", everyday(CHAPTER_OF, "perceptron"))
def test_each_challenge_can_be_passed_in_the_browser(visit, site, lab_id):
    page = visit(f"{site}#lab={lab_id}").ready()
    for challenge in lab_class(lab_id).challenges:
        route = [message for move in challenge.route for message in messages_for(move)]
        messages = [{"do": "challenge", "id": challenge.id}, {"do": "predict", "option": 0}, *route]
        assert any(page.ask_python(lab=lab_id, unseen=True, **message).get("passed") for message in messages), (
            challenge.id
        )
