"""Hand-ins as the page would save them, made by following each challenge's route."""

import json
from functools import cache

from fogwalk.labs.course import CHAPTER_OF, lab_class
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.handins.confirm import capture
from fogwalk.runs.handins.evidence import Evidence
from fogwalk.runs.handins.reader import FORMAT, VERSION
from fogwalk.runs.run import Run

CHALLENGES = {each.id: (lab_class(lab), each) for lab in CHAPTER_OF for each in lab_class(lab).challenges}


def follow(challenge_id, route=None, **own):
    lab, challenge = CHALLENGES[challenge_id]
    attempt = Attempt(Run(lab, own), challenge)
    attempt.predict(challenge.answer)
    for move in challenge.route if route is None else route:
        if not attempt.passed:
            attempt.follow(move)
    return attempt


def run_of(attempt):
    run = attempt.run
    return json.loads(json.dumps(capture(attempt.challenge, Evidence(run.lab, run.state, run.history))))


@cache
def _passing(challenge_id):
    return json.dumps(run_of(follow(challenge_id)))


def passing_run(challenge_id):
    return json.loads(_passing(challenge_id))


def hand_in(name="Learner 1", passed=("houses-break",), untried=("houses-one-step",), **fields):
    entries = [
        {"id": id, "prediction": CHALLENGES[id][1].answer, "passed": True, "run": passing_run(id)} for id in passed
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "activity": {"id": "week-1", "title": "Week 1"},
        "score": len(passed),
        "challenges": entries + [{"id": id, "prediction": None, "passed": False, "run": None} for id in untried],
        "exercises": [],
        "edits": [],
    } | fields
