"""What each challenge says to a learner who follows its intended route."""

from fogwalk.labs.course import lab_class
from fogwalk.runs.attempt import Attempt
from fogwalk.runs.run import Run

from .places import BuildError


def explanations(lab_id: str) -> dict[str, str]:
    lab, found = lab_class(lab_id), {}
    for challenge in lab.challenges:
        attempt = Attempt(Run(lab), challenge)
        attempt.predict(challenge.answer)
        for move in challenge.route:
            if not attempt.passed:
                attempt.follow(move)
        if attempt.explanation is None:
            raise BuildError(f"The route of the challenge {challenge.id} does not pass it, so its key has no answer.")
        found[challenge.id] = attempt.explanation
    return found
