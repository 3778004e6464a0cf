"""Whatever a learner does, in any lab: no error, no NaN, and every way back continues exactly."""

import json

import pytest

from fogwalk.browser.session import Session
from fogwalk.labs.course import CHAPTER_OF
from fogwalk.runs.link import read_link, write_link
from fogwalk.runs.saved import save_run
from tests.labs.wanderer import Page, Wanderer, send

every_lab = pytest.mark.parametrize("lab_id", CHAPTER_OF)


def wander(lab_id, seed, moves):
    learner, page = Wanderer(lab_id, seed), Page()
    if seed % 2:
        learner.go_to_extremes()
    for move in range(moves):
        learner.move()
        if move % 5 == 0:
            page.snapshot(learner.session)
    learner.send(do="coding", open=False)
    shown = learner.send(do="show")
    page.snapshot(learner.session)
    run = learner.run

    link = read_link(write_link(run.lab, learner.session.page))
    assert not link.problems
    assert link.values == {key: run.values[key] for key in link.values}
    assert settings_of(page.reloaded().desk(lab_id).run) == settings_of(run)

    recovered, opened = page.recovered(), Session()
    assert send(recovered, do="show", lab=lab_id) == shown
    saved = learner.send(do="download", kind="run")["download"]["text"]
    assert send(opened, do="file", lab=lab_id, name="run.json", content=saved)["say"].startswith("Opened")
    copies = [session.desks[lab_id].run for session in (recovered, opened)]
    for each in (run, *copies):
        each.step(2)
    assert [all_of(copy) == all_of(run) for copy in copies] == [True, True], learner.sent

    if not run.blocked:
        ahead = all_of(run)
        for each in (run, copies[0]):
            each.rewind(each.epoch - 1)
            each.step()
            assert all_of(each) == ahead, learner.sent


def all_of(run):
    return json.loads(save_run(run))


def settings_of(run):
    return {key: setting.to_json(run.values[key]) for key, setting in run.lab.settings.items()}


@every_lab
def test_random_use(lab_id):
    for seed in range(1 if lab_id == "text" else 3):  # its epochs are slow
        wander(lab_id, seed, 12)


@pytest.mark.full
@every_lab
@pytest.mark.parametrize("seed", range(3, 23))
def test_long_random_use(lab_id, seed):
    wander(lab_id, seed, 40)
