"""Scoring one saved model again, on its challenge's own data."""

from typing import Any, Literal, NamedTuple

from fogwalk.labs import Challenge, Lab, Moment, SettingError

from ..run import LARGEST, quietly
from .audits import audit, compare
from .evidence import AlteredError, Evidence, read_evidence, write_evidence

Result = Literal["confirmed", "not confirmed", "altered", "not tried"]


class Finding(NamedTuple):
    result: Result
    why: str


@quietly
def capture(challenge: Challenge, evidence: Evidence) -> dict[str, Any]:
    """The small form of the evidence, unless rounding its weights has tipped the check."""
    small = write_evidence(challenge, evidence)
    if confirm(type(evidence.lab), challenge, small, audited=False).result == "confirmed":
        return small
    return write_evidence(challenge, evidence, exact=True)


@quietly
def confirm(lab_class: type[Lab[Any]], challenge: Challenge, run: dict[str, Any], audited: bool = True) -> Finding:
    try:
        evidence = _scored_again(read_evidence(lab_class, challenge, run))
        lab, state, history = evidence
        if challenge.check(lab, state, history) is None:
            return Finding("not confirmed", "Scored again, this model does not pass the challenge.")
        if audited:
            audit(challenge, evidence)
        loss = lab.show_loss(history[-1].metrics["loss"])
        return Finding("confirmed", f"At {lab.epoch_word} {evidence.epoch:,}, with a loss of {loss}.")
    except (AlteredError, SettingError) as error:
        return Finding("altered", str(error))
    except (ImportError, OSError):
        raise  # a fault of this copy of the course, of which no learner must be accused
    except Exception as error:  # only the lab knows what a sound state is, and it says so by failing on any other
        return Finding("altered", f"Its run is not one that this lab could have made ({type(error).__name__}).")


def _scored_again(claimed: Evidence) -> Evidence:
    lab, state = claimed.lab, claimed.lab.rescored(claimed.state)
    found = {name: float(value) for name, value in lab.measure(state).items()}
    if not all(abs(value) < LARGEST for value in found.values()):
        raise AlteredError("Its model does not give numbers.")
    compare(claimed.history[-1].metrics, found, "scoring its model again gives")

    # A check may ask whether the loss has stopped changing, and this machine's last bits must not look like a change.
    def as_here(moment: Moment) -> Moment:
        unchanged = moment.metrics == claimed.history[-1].metrics
        return Moment(moment.epoch, found) if unchanged else moment

    return Evidence(lab, state, [as_here(moment) for moment in claimed.history])
