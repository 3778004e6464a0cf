"""A table's rows as examples."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from fogwalk.data.tables import Table, TableError
from fogwalk.data.tables.errors import quote
from fogwalk.data.tables.examples import house_sales_table, penguins_table
from fogwalk.data.training import Plan, find_pitfalls, prepare, suggest_plan
from fogwalk.data.training.fields import Quantity
from fogwalk.data.training.prepare import MAX_INPUT_CELLS

from .problem import Problem, Source, no_problem

NO_TABLE = "There is no table yet: links never carry one. Drop, pick or paste yours under Your own table."
MOST_INPUTS = 1000  # every checkpoint holds a weight from each of them to each unit of the first layer
FARTHEST = 1e12  # standard deviations; further out, a held-out row's error could overflow


@cache
def bundled_table(name: str) -> Table:
    return penguins_table() if name == "penguins" else house_sales_table()


@lru_cache(maxsize=2)  # a large table's examples take 160 MB
def table_problem(table: Table | None, plan: Plan | None, seed: int, share: int) -> Problem:
    if table is None:
        return no_problem(NO_TABLE)
    try:
        return _prepare(table, plan or first_plan(table), seed, share)
    except TableError as error:
        return no_problem(str(error))


@lru_cache(maxsize=2)
def first_plan(table: Table, target: str | None = None) -> Plan:
    """The suggested plan, with as many of its features as fit the limits."""
    plan = suggest_plan(table, target)
    room, features = min(MOST_INPUTS, MAX_INPUT_CELLS // table.row_count), []
    for name in plan.features:
        is_category = table.kinds[name] == "text" or name in plan.as_categories
        inputs = min(len(set(table.columns[name].tolist())), plan.max_levels + 1) if is_category else 1
        if inputs <= room:
            room -= inputs
            features.append(name)
    return replace(plan, features=tuple(features))


def _prepare(table: Table, plan: Plan, seed: int, share: int) -> Problem:
    held_out = (100 - share) / 200
    data = prepare(table, plan, np.random.default_rng(seed), validation=held_out, test=held_out)
    names, target = data.encoder.input_names, data.encoder.target
    if len(names) > MOST_INPUTS:
        raise TableError(f"That makes {len(names):,} inputs, past the limit of {MOST_INPUTS:,}. Choose fewer features.")
    reach = [*np.maximum(data.x.max(axis=0), -data.x.min(axis=0)), np.abs(data.y).max()]
    if max(reach) > FARTHEST:
        name = [*names, target.name][int(np.argmax(reach))]
        raise TableError(f"{quote(name)} has a value trillions of times further out than the rest. Is it a mistake?")
    order = np.concatenate(data.split)
    mean, spread = (target.mean, target.spread) if isinstance(target, Quantity) else (0.0, 1.0)
    source = Source(table, plan, data.encoder, data.table_rows[order], data.notes, find_pitfalls(table, data))
    counts = len(data.split.train), len(data.split.validation)
    return Problem(
        data.x[order],
        data.y[order],
        *counts,
        tuple(names),
        data.encoder.classes,
        target.name,
        mean,
        spread,
        None,
        source,
    )
