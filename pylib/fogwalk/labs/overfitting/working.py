"""The fitted curve and its errors, with the numbers filled in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fogwalk.scene import Block, Steps, Table, as_shown, number

from . import charts
from .state import State

if TYPE_CHECKING:
    from .lab import Overfitting

MOST_TERMS = 4
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def details(lab: "Overfitting", state: State) -> list[Block]:
    degree = lab.degree(state)
    rows = [(str(each), *map(lab.show_loss, lab.fit(each)[1:])) for each in range(lab.reached(state) + 1)]
    blocks: list[Block] = [
        Steps(f"Degree {degree} in numbers", _lines(lab, degree)),
        Table("Mean squared error", ("degree", "training", "validation"), rows, degree),
    ]
    # With a penalty, the coefficients are on the stage already.
    return blocks if lab.ridge else [*blocks, charts.coefficients_panel(lab, degree)]


def _lines(lab: "Overfitting", degree: int) -> list[tuple[str, str]]:
    fit, (x, y), show = lab.fit(degree), lab.training, lab.show_loss
    terms = [f"{show(value)} P{str(k).translate(SUBSCRIPTS)}(x)" for k, value in enumerate(fit.coefficients)]
    misses = [f"{show(abs(miss))}²" for miss in lab.polynomial.predict(fit.coefficients, x) - y]
    gap = as_shown(fit.validation) - as_shown(fit.training)
    lines = [
        ("The curve", f"y = {_sum(terms)}"),
        ("Training error", f"({_sum(misses)}) ÷ {len(x)} = {show(fit.training)}"),
        ("Gap to validation", f"{show(fit.validation)} − {show(fit.training)} = {show(gap)}"),
    ]
    if lab.ridge and degree:
        squares = [f"{show(abs(value))}²" for value in fit.coefficients[1:]]
        penalty = lab.ridge * float(fit.coefficients[1:] @ fit.coefficients[1:])
        lines.append(("Penalty", f"{number(lab.ridge)} × ({_sum(squares)}) = {show(penalty)}"))
    if lab.refits:
        *parts, measured = lab.refitted.parts(degree)
        total = f"{' + '.join(map(show, parts))} = {show(sum(map(as_shown, parts)))}"
        lines.append(("Noise + bias² + variance", f"{total}, and {show(measured)} was measured"))
    return lines


def _sum(terms: Sequence[str]) -> str:
    shown = terms if len(terms) <= MOST_TERMS else [*terms[: MOST_TERMS - 1], "…", terms[-1]]
    return " + ".join(shown).replace("+ −", "− ")
