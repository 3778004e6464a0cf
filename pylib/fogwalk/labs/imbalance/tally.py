from typing import NamedTuple

from fogwalk.models.arrays import Array


class Tally(NamedTuple):
    """The held-out payments, as the model and one threshold sort them."""

    legitimate: Array  # the model's chance of fraud for each
    frauds: Array
    passed: int
    false_alarms: int
    missed: int
    caught: int
    accuracy: float
    recall: float
    precision: float | None  # None when the alarm never rings

    @property
    def alarms(self) -> int:
        return self.caught + self.false_alarms

    @property
    def total(self) -> int:
        return len(self.legitimate) + len(self.frauds)

    @property
    def baseline(self) -> float:
        """The accuracy of always saying "legitimate"."""
        return len(self.legitimate) / self.total
