"""Real sales as a linear regression reads them, and the exact shape of its loss."""

from functools import lru_cache

import numpy as np

from fogwalk.data.bundled import house_sales
from fogwalk.data.scaling import fit_scaler
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples, one_hot
from fogwalk.models.network import Network

SALES = 256
POSTCODES = (98001, 98006, 98038, 98059, 98103, 98117)
LAST_YEAR = 2015  # of the sales


class Valley:
    """One regression. Its parameters are a weight for each column, then the bias. Prices are in $1,000."""

    def __init__(self, columns: Array, prices: Array, postcodes: Array, standardise: bool) -> None:
        scaler = fit_scaler(columns)
        self.columns, self.prices, self.postcodes = columns, prices, postcodes
        # Unscaled columns are still centred, so that scale is the only difference.
        inputs = scaler.apply(columns) if standardise else columns - scaler.mean
        self.spread = inputs.std(axis=0)
        self.examples = Examples(inputs, prices[:, None])
        self.network = Network((columns.shape[1], 1), output="linear")
        self.design = np.column_stack([inputs, np.ones(len(inputs))])
        self.curvature = self.design.T @ self.design / len(inputs)
        self.best = np.linalg.lstsq(self.design, prices, rcond=None)[0]
        self.lowest = float(np.mean((self.design @ self.best - prices) ** 2) / 2)
        # Of the two weights that the map shows.
        self.bends, self.directions = np.linalg.eigh(self.curvature[:2, :2])

    def start(self, area: float, age: float) -> Array:
        """The weights are per standard deviation, so a start makes the same predictions however it is scaled."""
        parameters = np.zeros(len(self.best))
        parameters[:2] = np.array([area, age]) / self.spread[:2]
        parameters[-1] = self.prices.mean()
        return parameters

    def losses(self, path: Array) -> Array:
        """The loss of each row of parameters. It is a quadratic, so the sales need not be read again."""
        away = path - self.best
        return np.asarray(self.lowest + (away @ self.curvature * away).sum(axis=-1) / 2)

    def slopes(self, parameters: Array) -> Array:
        """Each sale's own gradient, one row each: its miss times its inputs."""
        return np.asarray((self.design @ parameters - self.prices)[:, None] * self.design)

    @property
    def safe_rate(self) -> float:
        """Full-batch descent on area and age diverges above this."""
        return float(2 / self.bends[-1])

    @property
    def narrowness(self) -> float:
        """A contour's length over its width."""
        return float(np.sqrt(self.bends[-1] / self.bends[0]))


@lru_cache(maxsize=8)
def valley(seed: int, standardise: bool = True, postcode: str | None = None) -> Valley:
    """Area and age alone, unless `postcode` says how to add it ("none", "number" or "category") after bedrooms."""
    sales = house_sales()
    codes = sales.zipcode.astype(int)
    nearby = np.flatnonzero((codes[:, None] == POSTCODES).any(axis=1))
    rows = np.random.default_rng(seed).permutation(nearby)[:SALES]
    columns = [sales.sqft_living[rows], LAST_YEAR - sales.yr_built[rows]]
    if postcode:
        columns.append(sales.bedrooms[rows])
    if postcode == "number":
        columns.append(codes[rows])
    if postcode == "category":
        columns.append(one_hot(np.searchsorted(POSTCODES, codes[rows]), len(POSTCODES)))
    return Valley(np.column_stack(columns), sales.price[rows] / 1000, codes[rows], standardise)
