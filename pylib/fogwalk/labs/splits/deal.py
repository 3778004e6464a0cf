"""The house sales, dealt into piles that share no house."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from fogwalk.data.bundled import house_sales
from fogwalk.data.scaling import Scaler, fit_scaler
from fogwalk.models.arrays import Array
from fogwalk.models.examples import Examples

FEATURES = 10
# "peeked" is a second, small test set that is left lying open, and "fresh" stands for real use.
HELD_OUT = {"test": 100, "validation": 200, "peeked": 8, "fresh": 800}
MOST_TRAINING = 800


class Deal(NamedTuple):
    rows: dict[str, Array]  # of the bundled sales, for "training" and each of HELD_OUT
    piles: dict[str, Examples]
    log_price: Scaler  # the targets are standardised logs of prices

    @property
    def percent(self) -> float:
        """Turns a miss in the targets' units into one of 100 × the log of the price, which is roughly per cent."""
        return 100 * float(self.log_price.spread[0])


@lru_cache(maxsize=4)
def deal(seed: int, training: int) -> Deal:
    """The held-out piles are dealt first, so that the number of training sales never changes them."""
    features, log_prices, houses = _sales()
    sizes = HELD_OUT | {"training": training}
    shuffled = np.random.default_rng(seed).permutation(houses)
    rows = dict(zip(sizes, np.split(shuffled, np.cumsum(list(sizes.values())))[:-1], strict=True))
    inputs, targets = fit_scaler(features[rows["training"]]), fit_scaler(log_prices[rows["training"]])
    piles = {name: Examples(inputs.apply(features[at]), targets.apply(log_prices[at])) for name, at in rows.items()}
    return Deal(rows, piles, targets)


@cache
def _sales() -> tuple[Array, Array, Array]:
    sales = house_sales()
    sizes = np.log([sales.sqft_living, sales.sqft_lot])
    rooms = sales.bedrooms, sales.bathrooms, sales.floors
    features = np.column_stack([*sizes, *rooms, sales.condition, sales.grade, sales.yr_built, sales.lat, sales.long])
    # A house that was sold twice could sit in two piles at once, so only its last sale is dealt.
    last_sales = {house: row for row, house in enumerate(sales.id.tolist())}
    return features, np.log(sales.price)[:, None], np.array(list(last_sales.values()))
