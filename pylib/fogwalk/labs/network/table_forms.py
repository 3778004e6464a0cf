"""Under the picture, for a table: what is in it, what to predict from what, and what to beware of."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from fogwalk.data.tables import Table as DataTable
from fogwalk.data.tables import TableError
from fogwalk.data.training import Plan
from fogwalk.data.training.fields import as_labels
from fogwalk.labs import Change, Choice, SettingError, Toggle
from fogwalk.scene import Block, Form, Note, Table

from .chart import Chart, shorten
from .follow import require_usable
from .learner import Learner
from .new_row import new_row_form
from .presets import NOTHING_CHOSEN
from .problem import Problem, Source
from .state import State
from .table_problem import first_plan

PREVIEW_ROWS = 2
TASKS = {"classification": "A class", "regression": "A number"}


def table_blocks(lab: Learner, state: State, chart: Chart) -> list[Block]:
    if not (source := lab.problem.source):
        return []
    warnings, plan, preview, notes = _about(lab.problem, source.table)
    if lab.predicting:
        return [new_row_form(lab, state, source), *warnings]
    return [preview, plan, *warnings, notes, *_pair_form(lab, chart)]


@lru_cache(maxsize=1)
def _about(problem: Problem, table: DataTable) -> tuple[list[Note], Form, Table, Note]:
    assert problem.source
    source, counts = problem.source, table.empty_counts
    warnings = [Note("Take care", " ".join(pitfall.sentence for pitfall in source.pitfalls))] if source.pitfalls else []
    rows = [
        (
            shorten(name),
            "category" if name in source.plan.as_categories else table.kinds[name],
            f"{counts[name]:,}",
            ", ".join(shorten(cell, 14) or "(empty)" for cell in as_labels(values[:PREVIEW_ROWS])),
        )
        for name, values in table.columns.items()
    ]
    title = f"{shorten(table.name or 'Your table', 40)}: {table.row_count:,} rows"
    preview = Table(
        title, ("column", "type", "empty", "first values"), rows, list(table.columns).index(source.plan.target)
    )
    sizes = ", ".join(f"{part} {span.stop - span.start:,}" for part, span in problem.parts.items())
    split = f"Rows: {sizes}. Numbers are scaled by the training rows alone, and each value of a category gets an input."
    return (
        warnings,
        _plan_form(source),
        preview,
        Note("How it was prepared", " ".join([split, *source.notes, *table.notes])),
    )


def _choices(source: Source) -> dict[str, Choice]:
    """Columns go by their number, so that their names are only ever shown."""
    plan, names = source.plan, list(source.table.columns)
    retypes = {
        str(place): f"{shorten(name)} as {'a number' if name in plan.as_categories else 'categories'}"
        for place, name in enumerate(names)
        if name in plan.features and source.table.kinds[name] == "number"
    }
    targets = {str(place): shorten(name, 40) for place, name in enumerate(names)}
    return {
        "target": Choice("Predict", targets, "The target.", str(names.index(plan.target)), key="target"),
        "task": Choice("Which is", TASKS, "Classification or regression.", plan.task, key="task"),
        "retype": Choice(
            "Read", {"same": "Each column as it is now", **retypes}, "Some numbers are names.", key="retype"
        ),
    }


def _plan_form(source: Source) -> Form:
    toggles = [
        Toggle(shorten(name, 40), False, "Use it as a feature.", key=f"use:{place}", group="From").describe(
            name in source.plan.features
        )
        for place, name in enumerate(source.table.columns)
        if name != source.plan.target
    ]
    return Form("What to learn", [*(choice.describe(choice.default) for choice in _choices(source).values()), *toggles])


def _pair_form(lab: Learner, chart: Chart) -> list[Form]:
    if len(lab.problem.input_names) < 3:
        return []
    options = {str(place): shorten(name, 40) for place, name in enumerate(lab.problem.input_names)}
    controls = [
        Choice(key.capitalize(), options, "An input for the map and the units' pictures.", key=key).describe(str(place))
        for key, place in zip(("across", "up"), chart.pair, strict=True)
    ]
    return [Form("The pair to plot", controls)]


def enter(lab: Learner, source: Source, key: str, value: Any) -> Change:
    if key in ("across", "up"):
        return Change({key: value, "picture": "map"})
    try:
        values = {lab.columns_key: _changed_plan(source, key, value)}
    except TableError as error:
        raise SettingError(str(error)) from error
    require_usable(lab, values)
    return Change({**NOTHING_CHOSEN, **values})


def _changed_plan(source: Source, key: str, raw: Any) -> Plan:
    plan, names = source.plan, list(source.table.columns)
    if key.startswith("use:"):
        name, wanted = names[int(key.removeprefix("use:"))], Toggle("A feature", False, "", key=key).parse(raw)
        return replace(
            plan, features=tuple(each for each in names if (wanted if each == name else each in plan.features))
        )
    value = _choices(source)[key].parse(raw)
    if key == "target":
        return first_plan(source.table, names[int(value)])
    if key == "task":
        return replace(plan, task="regression" if value == "regression" else "classification")
    switched = set() if value == "same" else {names[int(value)]}
    return replace(plan, as_categories=tuple(sorted(switched ^ set(plan.as_categories))))
