"""The scene: the network beside its answers."""

from fogwalk.labs import History, SettingError
from fogwalk.scene import Axis, Block, Labels, Note, Panel, Readout, Scene

from . import playground
from .against_actual import against_actual
from .answer_map import answer_map
from .chart import chart_of, quantities, survey
from .diagram import diagram
from .hidden_space import hidden_space
from .learner import Learner
from .parts import in_focus
from .state import State
from .table_forms import table_blocks
from .weight_form import weight_form


def scene(lab: Learner, state: State, history: History) -> Scene:
    if lab.problem.places is None and not lab.problem.source:
        bare = Axis("", 0, 1, ticks=())
        words = Labels(0.5, 0.5, "Nothing to learn from yet", "muted", 16)
        return Scene([Panel("empty", "", bare, bare, [words], lab.problem.trouble, aspect=3)])
    chart = chart_of(lab)
    pictures = survey(lab, state, chart)
    focus, view = in_focus(lab), view_of(lab)
    if view == "map" or (focus and focus.source is None):
        beside = answer_map(lab, state, chart, pictures)
    else:
        beside = hidden_space(lab, state) if view == "hidden" else against_actual(lab, state)
    below = [*weight_form(lab, state), *_not_carried_over(lab), *table_blocks(lab, state, chart)]
    return Scene([diagram(lab, state, pictures), beside], _readouts(lab, state, history), below)


def view_of(lab: Learner) -> str:
    """What is drawn beside the network."""
    problem = lab.problem
    if problem.trouble:
        return "map"
    if lab.picture == "map" or (lab.picture == "hidden" and lab.layers):
        return "actual" if problem.source and lab.picture == "map" and len(problem.input_names) < 2 else lab.picture
    maps_well = not problem.source or (
        len(quantities(problem)) >= 2 and (problem.classes or len(problem.input_names) == 2)
    )
    return "map" if maps_well and lab.picture != "actual" else "actual"


def _readouts(lab: Learner, state: State, history: History) -> list[Readout]:
    score = history[-1].metrics.get(lab.score_key)
    if score is None:
        return []
    readouts = [
        Readout(f"validation {lab.score_name}", lab.show_score(score), "held"),
        Readout("baseline", lab.show_score(lab.problem.baselines["validation"]), "muted"),
    ]
    if state.test_score is not None:
        readouts.append(Readout(f"test at epoch {state.tested_at:,}", lab.show_score(state.test_score), "test"))
    return readouts


def _not_carried_over(lab: Learner) -> list[Block]:
    if not lab.playground.strip():
        return []
    try:
        problems = playground.read_address(lab.playground).problems
    except SettingError as error:  # set from Python or a saved run, which the control's check never saw
        problems = [str(error)]
    return [Note("From Playground", " ".join(problems) or "Everything in that address is carried over.")]
