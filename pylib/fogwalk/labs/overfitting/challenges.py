from typing import TYPE_CHECKING

from fogwalk.labs import Challenge, History, Train
from fogwalk.scene import number

from . import samples
from .state import State

if TYPE_CHECKING:
    from .lab import Overfitting

FEW, PLENTY = 12, 100
MEMORISING = FEW - 1  # the degree that passes through that few points
MODEST = 5


def _memorised(lab: "Overfitting", state: State, history: History) -> str | None:
    if lab.degree(state) < MEMORISING:
        return None
    fit, modest = lab.fit(MEMORISING), lab.fit(MODEST).validation
    return (
        f"Training error is {lab.show_loss(fit.training)}, but validation error is {number(fit.validation)}: "
        f"{number(fit.validation / modest, 2)} times the {number(modest)} of degree {MODEST}. Each point is part truth "
        "and part noise. To hit them all, the curve had to copy the noise, and it swings wide in between."
    )


def _outnumbered(lab: "Overfitting", state: State, history: History) -> str | None:
    if lab.count < PLENTY or lab.degree(state) != MEMORISING:
        return None
    few = samples.training(lab.data_seed, FEW, lab.noise)
    before, fit = lab.polynomial.fit(*few, MEMORISING), lab.fit(MEMORISING)
    return (
        f"With {lab.count} points, training error rose from {lab.show_loss(lab.error(before, few))} to "
        f"{number(fit.training)}, and validation error fell from {number(lab.error(before, lab.validation))} to "
        f"{number(fit.validation)}. {FEW} coefficients cannot memorise so many points, so the best that they can do is "
        f"follow the truth. Both errors are now near that of the noise alone, {number(lab.noise**2)}."
    )


def _tamed(lab: "Overfitting", state: State, history: History) -> str | None:
    if not lab.ridge or lab.degree(state) < MEMORISING:
        return None
    fit, free = lab.fit(MEMORISING), lab.error(lab.polynomial.fit(*lab.training, MEMORISING), lab.validation)
    if fit.validation > free / 2:
        return None
    return (
        f"A penalty of {number(lab.ridge)} cut validation error from {number(free)} to {number(fit.validation)}, while "
        f"training error rose to {number(fit.training)}. The wild swings needed large coefficients that cancel at the "
        "training points, so those went first. The broad shape earns its cost, and stayed."
    )


CHALLENGES = (
    Challenge(
        "overfitting-memorise",
        "Full marks",
        f"Degree {MEMORISING} can pass through all {FEW} training points. How will it do on new ones?",
        ("Better than any lower degree", f"About as well as degree {MODEST}", f"Far worse than degree {MODEST}"),
        answer=2,
        task=f"Train up to degree {MEMORISING}, and watch the validation error.",
        check=_memorised,
        route=(Train(MEMORISING),),
    ),
    Challenge(
        "overfitting-more-data",
        "A crowd of points",
        f"You keep degree {MEMORISING}, but fit it to {PLENTY} points, not {FEW}. What happens to the two errors?",
        ("Both fall", "Training rises, validation falls", "Training falls, validation rises", "Both rise"),
        answer=1,
        task=f"Train to degree {MEMORISING} exactly. Then raise Points to {PLENTY} or more.",
        check=_outnumbered,
        route=(Train(MEMORISING), {"count": PLENTY}),
        free=("count",),
    ),
    Challenge(
        "overfitting-ridge",
        "A price on size",
        f"You make the degree {MEMORISING} curve pay a little for large coefficients. What does it give up first?",
        ("Its broad shape", "Its wildest swings", "Everything equally"),
        answer=1,
        task=f"Train to degree {MEMORISING}. Then raise the ridge penalty until validation error has halved.",
        check=_tamed,
        route=(Train(MEMORISING), {"ridge": 0.01}),
        free=("ridge",),
    ),
)
