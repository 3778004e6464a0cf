"""The three real data sets in seeds/data. Each is read once and shared, so its arrays are read-only."""

import csv
from dataclasses import dataclass
from functools import cache

import numpy as np

from fogwalk.data import SEEDS
from fogwalk.models.arrays import Array


@dataclass(frozen=True, eq=False)
class HouseSales:
    """2,000 sales in King County, in random order. No cell is empty. Floats, unless marked as text."""

    id: Array  # text; names the house, so it repeats when a house was sold twice
    date: Array  # text, like 2014-10-13
    bedrooms: Array
    bathrooms: Array
    sqft_living: Array
    sqft_lot: Array
    floors: Array
    waterfront: Array  # 0 or 1
    view: Array  # 0 to 4
    condition: Array  # 1 to 5
    grade: Array  # 1 to 13
    yr_built: Array
    zipcode: Array  # text
    lat: Array
    long: Array
    price: Array  # US dollars


@dataclass(frozen=True, eq=False)
class Penguins:
    """344 penguins. Two were not measured (NaN), and eleven have no recorded sex ("")."""

    species: Array  # text
    island: Array  # text
    bill_length_mm: Array
    bill_depth_mm: Array
    flipper_length_mm: Array
    body_mass_g: Array
    sex: Array  # text
    year: Array


@dataclass(frozen=True, eq=False)
class Digits:
    pixels: Array  # (1797, 64) floats: 8 rows of 8, from 0 (paper) to 16 (ink)
    labels: Array  # (1797,) integers from 0 to 9


@cache
def house_sales() -> HouseSales:
    return HouseSales(**_columns("house-sales.csv", text={"id", "date", "zipcode"}))


@cache
def penguins() -> Penguins:
    return Penguins(**_columns("penguins.csv", text={"species", "island", "sex"}))


@cache
def digits() -> Digits:
    values = np.array(_rows("digits.csv")[1:], dtype=float)
    return Digits(pixels=_read_only(values[:, :-1].copy()), labels=_read_only(values[:, -1].astype(int)))


def _rows(file_name: str) -> list[list[str]]:
    with (SEEDS / "data" / file_name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def _columns(file_name: str, text: set[str]) -> dict[str, Array]:
    return {
        name: _read_only(np.array(cells if name in text else [float(cell or "nan") for cell in cells]))
        for name, *cells in zip(*_rows(file_name), strict=True)
    }


def _read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array
