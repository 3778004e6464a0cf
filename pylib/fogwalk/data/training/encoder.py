"""Carries rows from a table's own units to a model's, and predictions back."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from fogwalk.data.tables.errors import TableError, quote
from fogwalk.data.training.fields import Category, Quantity
from fogwalk.models.arrays import Array


@dataclass(frozen=True)
class Encoder:
    features: tuple[Quantity | Category, ...]
    target: Quantity | Category

    @property
    def input_names(self) -> list[str]:
        return [name for feature in self.features for name in feature.input_names]

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for regression."""
        return self.target.levels if isinstance(self.target, Category) else ()

    def encode(self, columns: Mapping[str, Array]) -> Array:
        """(rows, inputs)"""
        return np.hstack([feature.encode(columns[feature.name]) for feature in self.features])

    def encode_row(self, row: Mapping[str, object]) -> Array:
        """(1, inputs), from numbers or typed text in the table's own units. A feature left out counts as empty."""
        if unknown := row.keys() - {feature.name for feature in self.features}:
            raise TableError(f"{quote(min(unknown))} is not one of the features.")
        return self.encode({feature.name: feature.read(row.get(feature.name)) for feature in self.features})

    def encode_target(self, values: Array) -> Array:
        """(rows,): class indices, or standardised numbers."""
        return self.target.indices(values) if isinstance(self.target, Category) else self.target.encode(values)[:, 0]

    def decode(self, predictions: Array) -> Array:
        """The reverse of `encode_target`. Classes may also come as (rows, classes) scores."""
        if isinstance(self.target, Quantity):
            return self.target.decode(predictions.reshape(-1))
        if predictions.shape[1:] == (len(self.classes),):
            predictions = predictions.argmax(axis=1)
        return np.asarray(np.array(self.classes)[predictions.reshape(-1)])
