"""Predicting a row that the learner types, in the table's own units."""

from functools import lru_cache
from typing import Any

from fogwalk.data.tables import TableError
from fogwalk.data.training.fields import Category, Quantity, as_labels
from fogwalk.labs import Change, Choice, SettingError, Text
from fogwalk.models.arrays import Array
from fogwalk.scene import Form, number, percent

from .chart import shorten
from .learner import Learner
from .problem import Problem, Source
from .state import State

LONGEST = 200


def new_row_form(lab: Learner, state: State, source: Source) -> Form:
    controls, x = _filled_in(lab.problem, tuple(lab.row.items()))
    outputs, target = lab.outputs(state, x), source.encoder.target
    guess = lab.guesses(outputs)
    if isinstance(target, Quantity):
        value = number(float(target.decode(guess)[0]), 4)
        answer = target.unit + value if target.unit in ("", "$", "£") else f"{value} {target.unit}"
    else:
        sureness = outputs.max() if outputs.size > 1 else (1 + abs(outputs.item())) / 2
        answer = target.levels[guess[0]] + (f" ({percent(sureness)} sure)" if sureness <= 1 else "")
    return Form("Predict a new row", controls, f"Predicted {shorten(target.name, 40)}: {answer}")


@lru_cache(maxsize=1)
def _filled_in(problem: Problem, typed: tuple[tuple[str, str], ...]) -> tuple[list[dict[str, Any]], Array]:
    """The form's controls and the network's inputs. It starts as a copy of one training row."""
    assert problem.source
    source, controls = problem.source, []
    cells = {field.name: source.table.columns[field.name][source.rows[:1]] for field in source.encoder.features}
    for place, field in enumerate(source.encoder.features):
        text = dict(typed).get(field.name)
        try:
            cells[field.name] = cells[field.name] if text is None else field.read(text)
        except TableError:  # typed for another table
            text = None
        shown = as_labels(cells[field.name])[0] if text is None else text
        control = _control(field, place)
        controls.append(
            control.describe(str(field.indices(cells[field.name])[0]) if isinstance(field, Category) else shown)
        )
    return controls, source.encoder.encode(cells)


def _control(field: Quantity | Category, place: int) -> Choice | Text:
    label, key = shorten(field.name, 40), f"row:{place}"
    if isinstance(field, Quantity):
        return Text(label + f" ({field.unit})" * bool(field.unit), "", LONGEST, "Blank means the average.", key=key)
    labels = [shorten(level) or "(empty)" for level in field.levels] + ["(other)"] * field.has_other
    return Choice(label, {str(index): text for index, text in enumerate(labels)}, "One of its values.", key=key)


def enter(lab: Learner, source: Source, key: str, raw: Any) -> Change:
    place = int(key.removeprefix("row:"))
    field = source.encoder.features[place]
    text = _control(field, place).parse(str(raw))
    if isinstance(field, Category):
        text = (*field.levels, "(other)")[int(text)]
    try:
        field.read(text)
    except TableError as error:
        raise SettingError(str(error)) from error
    return Change({"row": {**lab.row, field.name: text}})
