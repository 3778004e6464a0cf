from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Touch, Train
from fogwalk.scene import number, percent

from .state import State

if TYPE_CHECKING:
    from .lab import Clusters


def _status(lab: "Clusters", state: State, history: History) -> str:
    verdict = lab.verdict(state, history)
    return verdict.status if verdict else "ready"


def _revealed(lab: "Clusters", state: State, history: History) -> str | None:
    if not lab.reveal or _status(lab, state, history) != "converged":
        return None
    matches = lab.birds.matches(lab.nearest(state), lab.k)
    return (
        f"{matches.sum()} of the {len(matches)} penguins, or {percent(matches.mean())}, are with their own species. "
        "The model only ever shortened distances. That was enough because birds of one species are built alike, so "
        "the groups were in the measurements already. It still has no idea what they are called."
    )


def _trapped(lab: "Clusters", state: State, history: History) -> str | None:
    if _status(lab, state, history) != "stuck" or len(set(lab.nearest(state).tolist())) < lab.k:
        return None
    return (
        f"It stopped at a loss of {number(history[-1].metrics['loss'])}, though {number(lab.best(lab.k).loss)} is "
        "possible. To get there, a centre would have to leave its penguins, and the loss would rise on the way. "
        "k-means never goes uphill, so it is caught in a local minimum. The cure is to try several starts and keep "
        "the one with the lowest loss."
    )


def _banded(lab: "Clusters", state: State, history: History) -> str | None:
    if lab.standardise or not lab.settled(state):
        return None
    bill, mass = lab.birds.measured.std(axis=0)
    return (
        f"The borders lie flat: only mass counts. Masses typically stray {number(mass)} g from their average, and "
        f"bills {number(bill)} mm. The model sees bare numbers, so once squared, mass weighs about "
        f"{round((mass / bill) ** 2, -3):,.0f} times as much. In kilograms it would hardly count at all. "
        "Standardising takes that accident of units away."
    )


CHALLENGES = (
    Challenge(
        "clusters-reveal",
        "No answers given",
        "The model is never told a species. How many penguins will end up grouped with their own kind?",
        ("Under half, like guessing", "About two in three", "More than nine in ten"),
        answer=2,
        task="Train until the centres stop moving, then reveal the species.",
        check=_revealed,
        route=(Train(20), {"reveal": True}),
        free=("weight_seed", "centres"),
    ),
    Challenge(
        "clusters-bad-start",
        "Two in one cloud",
        "Two centres start in the small top cloud, and one has the large cloud to itself. What will training do?",
        ("Send one down to share the work", "Leave both up there for good", "Merge the two into one"),
        answer=1,
        task="Drag two centres into the top cloud, and the third into the middle of the other. Train until they stop.",
        check=_trapped,
        route=(
            Touch("map", "drag", 14, 212, "centre", 0),
            Touch("map", "drag", 16, 224, "centre", 1),
            Touch("map", "drag", 18.5, 190, "centre", 2),
            Train(30),
        ),
        settings={"pair": "depth", "weight_seed": 1},
        free=("weight_seed", "centres"),
    ),
    Challenge(
        "clusters-units",
        "Grams and millimetres",
        "Both measurements are rescaled to the same spread. In raw grams and millimetres, what decides the groups?",
        ("Both, just as before", "Bill length alone", "Body mass alone"),
        answer=2,
        task="Under More controls, switch off Standardise. Train until the centres stop, and look at the borders.",
        check=_banded,
        route=({"standardise": False}, Train(40)),
        settings={"pair": "mass"},
        free=("standardise", "weight_seed", "centres"),
    ),
)
