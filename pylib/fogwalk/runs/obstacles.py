"""Whether a teacher's locks stand in the way of a challenge."""

from functools import cache

from fogwalk.labs import Press, Train
from fogwalk.labs.course import lab_class
from fogwalk.labs.settings import Values

from .attempt import Attempt
from .rules import Rules, label_of
from .run import Run


def obstacles(lab_id: str, rules: Rules) -> dict[str, str]:
    """Why each blocked challenge is so. Any other can be passed just as it can with no locks."""
    found: dict[str, str] = {}
    if not rules.locked | rules.hidden:
        return found
    lab = lab_class(lab_id)(lab_class(lab_id).defaults(), {})
    for index, challenge in enumerate(lab.challenges):
        given, used = needs(lab_id, index)
        if needed := [label_of(lab, key) for key in used if rules.fixes(key)]:
            found[challenge.id] = f"Learners need to use: {', '.join(needed)}."
        elif moved := rules.broken_by(lab, given):
            starts = (f"{lab.settings[key].label}: {lab.settings[key].show(given[key])}" for key in moved)
            found[challenge.id] = f"It must start from {'; '.join(starts)}, which is locked at something else."
    return found


@cache
def needs(lab_id: str, index: int) -> tuple[Values, list[str]]:
    """The settings that a challenge starts from, and the controls that its intended route uses."""
    run = Run(lab_class(lab_id))
    attempt = Attempt(run, run.lab.challenges[index])
    used = []
    for move in attempt.challenge.route:
        # Training changes no setting, so one epoch stands for all, and the teacher need not wait.
        attempt.follow(Train(1) if isinstance(move, Train) else move)
        used += [move.action] if isinstance(move, Press) else []
        used += [key for key, value in run.values.items() if value != attempt.given[key]]
    return attempt.given, list(dict.fromkeys(used))
