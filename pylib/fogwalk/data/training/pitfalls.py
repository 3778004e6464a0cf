"""Looks in someone's own data for the mistakes that the course warns of."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from fogwalk.data.tables.dates import days_since_1970
from fogwalk.data.tables.errors import quote
from fogwalk.data.tables.table import Table, is_empty
from fogwalk.data.training.fields import Quantity
from fogwalk.data.training.plan import is_identifier
from fogwalk.data.training.prepare import TrainingData
from fogwalk.models.arrays import Array

GIVEAWAY_SCORE = 0.98
GIVEAWAY_ROWS = range(20, 5001)  # fewer could match by luck, and more add only time
LOPSIDED_RATIO = 4


class Pitfall(NamedTuple):
    kind: Literal["duplicates", "identifier", "giveaway", "lopsided"]
    column: str  # "" for duplicates
    sentence: str


def find_pitfalls(table: Table, data: TrainingData) -> list[Pitfall]:
    identifiers = {name for name in table.columns if is_identifier(table, name)}
    return [
        *_duplicates(table, data, identifiers),
        *_identifiers(table, data, identifiers),
        *_giveaways(table, data),
        *_lopsided(data),
    ]


def _duplicates(table: Table, data: TrainingData, identifiers: set[str]) -> Iterator[Pitfall]:
    """Compares whole rows: with only a few features chosen, different rows would often look alike."""
    groups = np.zeros(len(data.table_rows), dtype=np.int64)  # rows that are equal so far share a number
    for name, values in table.columns.items():
        if name not in identifiers or name == data.encoder.target.name:
            groups = _codes(groups * len(groups) + _codes(values[data.table_rows]))
            if groups.max() + 1 == len(groups):
                return
    held_out = np.concatenate([data.split.validation, data.split.test])
    if copies := int(np.isin(groups[held_out], groups[data.split.train]).sum()):
        yield Pitfall(
            "duplicates",
            "",
            f"{copies:,} of the {len(held_out):,} held-out rows {'is' if copies == 1 else 'are'} also among the "
            "training rows, so a model that only memorises can score better here than on new data.",
        )


def _identifiers(table: Table, data: TrainingData, identifiers: set[str]) -> Iterator[Pitfall]:
    for name in (feature.name for feature in data.encoder.features if feature.name in identifiers):
        values = table.columns[name]
        filled = values[~is_empty(values)].tolist()
        yield Pitfall(
            "identifier",
            name,
            f"{quote(name)} looks like an identifier, with {len(set(filled)):,} different values in {len(filled):,} "
            "rows: a model can memorise it, but it says nothing about a new row.",
        )


def _giveaways(table: Table, data: TrainingData) -> Iterator[Pitfall]:
    """Uses training rows only, so the test set stays sealed."""
    rows = data.split.train[: GIVEAWAY_ROWS[-1]]
    y = data.y[rows]
    if len(rows) not in GIVEAWAY_ROWS or y[1::2].min() == y[1::2].max():
        return
    target = quote(data.encoder.target.name)
    for feature in data.encoder.features:
        values = table.columns[feature.name][data.table_rows[rows]]
        if isinstance(feature, Quantity):
            x = np.nan_to_num(
                ((days_since_1970(values) if feature.is_date else values) - feature.mean) / feature.spread
            )
            # Being empty can give the answer away too, so empty cells get a place of their own.
            places = np.where(is_empty(values), x.min() - 100, x)
        else:
            x = places = _codes(values).astype(float)
        if data.encoder.classes:
            score = _class_score(places, y, len(data.encoder.classes))
            finding = f"predicts {target} with {score:.1%} accuracy, averaged over the classes"
        else:
            score = max(_lookup_score(places, y), _line_score(x, y))
            finding = f"explains {score:.1%} of the variation in {target}"
        if score >= GIVEAWAY_SCORE:
            advice = "check that it would be known before the answer is"
            yield Pitfall("giveaway", feature.name, f"{quote(feature.name)} alone {finding}: {advice}.")


def _look_up(x: Array, y: Array) -> Array:
    """Predicts each odd row as the mean y of the even rows with the nearest x. y is (rows, outputs)."""
    known, group = np.unique(x[::2], return_inverse=True)
    sums = np.zeros((len(known), y.shape[1]))
    np.add.at(sums, group, y[::2])
    nearest = np.searchsorted((known[:-1] + known[1:]) / 2, x[1::2])
    return np.asarray((sums / np.bincount(group)[:, None])[nearest])


def _class_score(x: Array, y: Array, class_count: int) -> float:
    """Each class counts equally, or always naming a dominant class would look like a leak."""
    right = _look_up(x, np.eye(class_count)[y]).argmax(axis=1) == y[1::2]
    rights, counts = np.bincount(y[1::2], weights=right), np.bincount(y[1::2])
    judged = counts >= 3
    return float((rights[judged] / counts[judged]).mean()) if judged.sum() > 1 else 0.0


def _lookup_score(x: Array, y: Array) -> float:
    errors = _look_up(x, y[:, None])[:, 0] - y[1::2]
    return float(1 - (errors**2).mean() / max(y[1::2].var(), 1e-300))


def _line_score(x: Array, y: Array) -> float:
    return float(np.corrcoef(x, y)[0, 1] ** 2) if x.std() > 1e-9 and y.std() > 1e-9 else 0.0


def _lopsided(data: TrainingData) -> Iterator[Pitfall]:
    if not (classes := data.encoder.classes):
        return
    counts = np.bincount(data.y, minlength=len(classes))
    most, least = int(counts.argmax()), int(counts.argmin())
    if counts[most] >= LOPSIDED_RATIO * counts[least]:
        yield Pitfall(
            "lopsided",
            data.encoder.target.name,
            f"The classes are lopsided: {counts[most]:,} rows are {quote(classes[most])} and only {counts[least]:,} "
            f"{quote(classes[least])}, so always answering {quote(classes[most])} already scores "
            f"{counts[most] / len(data.y):.1%}.",
        )


def _codes(values: Array) -> Array:
    """0, 1, 2 and so on for the different values. Empty cells are equal to each other."""
    return np.asarray(np.unique(values, return_inverse=True)[1], dtype=np.int64)
