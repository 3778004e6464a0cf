"""Splits a table, fits an encoder on its training rows, and encodes every row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import numpy.ma  # np.unique loads it, and the browser is sent only what is imported by name

from fogwalk.data.splits import Split, split_rows
from fogwalk.data.tables.errors import TableError, counted, quote
from fogwalk.data.tables.table import Table, is_empty
from fogwalk.data.training.encoder import Encoder
from fogwalk.data.training.fields import LARGEST, Category, Quantity, as_labels, fit_category, fit_quantity
from fogwalk.data.training.plan import MAX_CLASSES, Plan, check_columns
from fogwalk.models.arrays import Array

MAX_INPUT_CELLS = 20_000_000  # 160 MB of floats


@dataclass(frozen=True, eq=False)
class TrainingData:
    x: Array  # (rows, inputs)
    y: Array  # (rows,): class indices, or the standardised target
    split: Split  # indices into x and y
    table_rows: Array  # where each row of x is in the table
    encoder: Encoder
    notes: tuple[str, ...]  # on rows with no target, empty cells, and labels that became "other"


def prepare(
    table: Table, plan: Plan, rng: np.random.Generator, validation: float = 0.2, test: float = 0.2
) -> TrainingData:
    _check_plan(table, plan)
    table_rows = np.flatnonzero(~is_empty(table.columns[plan.target]))
    columns = {name: table.columns[name][table_rows] for name in (*plan.features, plan.target)}
    try:
        split = split_rows(len(table_rows), rng, validation, test)
    except ValueError as error:
        raise TableError(str(error)) from error

    def fit(name: str, as_category: bool) -> Quantity | Category:
        training_values = columns[name][split.train]
        if as_category:
            return fit_category(name, training_values, plan.max_levels)
        if table.kinds[name] == "number" and (np.abs(columns[name]) > LARGEST).any():
            raise TableError(f"The column {quote(name)} has numbers above {LARGEST:g}, too large to train on.")
        return fit_quantity(name, training_values, table.units.get(name, ""), table.kinds[name] == "date")

    targets = columns[plan.target]
    encoder = Encoder(
        tuple(fit(name, table.kinds[name] == "text" or name in plan.as_categories) for name in plan.features),
        _classes(plan.target, targets) if plan.task == "classification" else fit(plan.target, False),
    )
    if len(table_rows) * len(encoder.input_names) > MAX_INPUT_CELLS:
        size = f"{len(table_rows):,} rows of {len(encoder.input_names):,} inputs"
        raise TableError(f"That makes {size}, past the limit of {MAX_INPUT_CELLS:,} numbers. Choose fewer features.")

    dropped = table.row_count - len(table_rows)
    empty = {name: count for name in plan.features if (count := int(is_empty(columns[name]).sum()))}
    x, y = encoder.encode(columns), encoder.encode_target(targets)
    return TrainingData(x, y, split, table_rows, encoder, _notes(encoder, dropped, empty))


def _check_plan(table: Table, plan: Plan) -> None:
    check_columns(table, [plan.target, *plan.features])
    if not plan.features:
        raise TableError("Choose at least one feature to predict from.")
    if plan.target in plan.features:
        raise TableError(f"{quote(plan.target)} is the target, so it cannot be a feature too.")
    if plan.task not in ("classification", "regression"):
        raise TableError("The task must be classification or regression.")
    if plan.task == "regression" and table.kinds[plan.target] != "number":
        raise TableError(f"Regression predicts a number, and {quote(plan.target)} does not hold numbers.")
    if is_empty(table.columns[plan.target]).all():
        raise TableError(f"The target {quote(plan.target)} is empty in every row.")


def _classes(name: str, targets: Array) -> Category:
    """From all rows, so that a held-out row of a class that training never saw still counts as a mistake."""
    labels = as_labels(np.unique(targets))
    if not 2 <= len(labels) <= MAX_CLASSES:
        found = counted(len(labels), "different value")
        raise TableError(f"Classification needs 2 to {MAX_CLASSES} classes, and {quote(name)} has {found}.")
    return Category(name, tuple(labels))


def _notes(encoder: Encoder, dropped: int, empty: dict[str, int]) -> tuple[str, ...]:
    notes = [f"{counted(dropped, 'row')} with no {quote(encoder.target.name)} left out."] if dropped else []
    for feature in encoder.features:
        if feature.name in empty:
            handling = "given the training mean" if isinstance(feature, Quantity) else "treated as one more value"
            notes.append(f"{quote(feature.name)}: {counted(empty[feature.name], 'empty cell')} {handling}.")
        if isinstance(feature, Category) and feature.has_other:
            notes.append(f"{quote(feature.name)}: all but the {len(feature.levels)} commonest values count as “other”.")
    return tuple(notes)
