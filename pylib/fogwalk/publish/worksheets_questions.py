"""A lab's figure, questions and worked answers, from its file in seeds/worksheets/ (see the README there)."""

import base64
import re
from collections.abc import Collection
from typing import Any

import numpy as np

from fogwalk.labs.course import lab_class
from fogwalk.runs.curve import curve_panel
from fogwalk.runs.run import Run
from fogwalk.scene import Handles, Line, Mark, Panel, number

from .lessons import _facts, render_markdown, train
from .painter import panel_svg

FIGURE = (800, 290)  # across the page, this prints the labels at about 7 points
TIMED = "Timed: "


def render(lab_id: str, source: str) -> dict[str, Any]:
    panels: list[Panel] = []

    def figure(run: Run, *ids: str, dashed: Collection[str] = (), without: Collection[str] = ()) -> str:
        panels.extend(_for_paper(_panel(run, panel_id), dashed, without) for panel_id in ids)
        return ""

    def train_this_lab(named: str, epochs: int = 0, /, **settings: Any) -> Run:
        # The result is cached by this lab's sources alone.
        if named != lab_id:
            raise ValueError(f"it may train only {lab_id}, not {named}")
        return train(lab_id, epochs, **settings)

    names = {"train": train_this_lab, "figure": figure, "np": np, "factor": _factor, "vector": _vector}
    caption, *parts = re.split(r"^## (.*)$", _facts().from_string(source, names).render(), flags=re.MULTILINE)
    sections = list(zip(parts[::2], parts[1::2], strict=True))
    timed = {head.removeprefix(TIMED): text.strip() for head, text in sections if head.startswith(TIMED)}
    if unknown := timed.keys() - {challenge.id for challenge in lab_class(lab_id).challenges}:
        raise ValueError(f"the lab has no challenge called {min(unknown)}")
    asked = [(head, _in_parts(text)) for head, text in sections if not head.startswith(TIMED)]
    # Anything looser could let an answer run on into the pupil's copy.
    if [head for head, _ in asked] != ["Question", "Answer"] * (len(asked) // 2):
        raise ValueError('each "## Question" must be followed by one "## Answer"')
    return {
        "figure": [_picture(panel, panel.weight / sum(each.weight for each in panels)) for panel in panels],
        "caption": render_markdown(caption),
        "questions": [{"text": q, "answer": a} for (_, q), (_, a) in zip(asked[::2], asked[1::2], strict=True)],
        "timed": timed,
    }


def _in_parts(text: str) -> str:
    """A line that opens with a part's letter, as in **(b)**, stays a line of its own."""
    return render_markdown(re.sub(r"\n(?=\*\*\([a-z]\))", "  \n", text))


def _panel(run: Run, panel_id: str) -> Panel:
    shown = {panel.id: panel for panel in (*run.scene().stage, curve_panel(run)._replace(title="The loss curve"))}
    if panel_id not in shown:
        raise ValueError(f"there is no panel called {panel_id}, only {', '.join(shown)}")
    return shown[panel_id]


def _for_paper(panel: Panel, dashed: Collection[str], without: Collection[str]) -> Panel:
    """Nothing can be dragged or tapped on paper, and a photocopy has no colour to tell two lines apart."""
    marks: list[Mark] = []
    for mark in panel.marks:
        label = re.sub(r" \(tap .*\)", "", getattr(mark, "label", ""))
        if isinstance(mark, Handles) or label in without:
            continue
        changes: Any = {"label": label} if label else {}
        if isinstance(mark, Line) and mark.color in dashed:
            changes["dashed"] = True
        marks.append(mark._replace(**changes))
    return panel._replace(marks=marks)


def _picture(panel: Panel, share: float) -> dict[str, str]:
    width, height = FIGURE
    svg = panel_svg(panel, "light", width * share, height)
    # The panel's description would often answer the question, so only its title is given.
    return {"title": panel.title, "width": f"{share:.2%}", "svg": base64.b64encode(svg).decode()}


def _factor(value: float, figures: int = 4) -> str:
    """A number to put in a sum: in brackets if it is negative."""
    text = number(round(value, 8), figures)
    return f"({text})" if text.startswith("−") else text


def _vector(values: Collection[float], figures: int = 4) -> str:
    return f"({', '.join(number(round(value, 8), figures) for value in values)})"
