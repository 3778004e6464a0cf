"""A record by epoch that stays bounded however long a run goes on."""

from bisect import bisect_left
from typing import Generic, Protocol, TypeVar


class Dated(Protocol):
    @property
    def epoch(self) -> int: ...


Item = TypeVar("Item", bound=Dated)


class Timeline(Generic[Item]):
    """Keeps the `recent` newest items, and spreads the rest evenly back to epoch 0."""

    def __init__(self, most: int, recent: int) -> None:
        self.most, self.recent = most, recent
        self.items: list[Item] = []

    def before(self, epoch: int) -> list[Item]:
        return self.items[: self._place(epoch)]

    def record(self, item: Item) -> None:
        """Add an item. Anything at or after its epoch belonged to a future that will not now happen."""
        if self.items and self.items[-1].epoch >= item.epoch:
            del self.items[self._place(item.epoch) :]
        self.items.append(item)
        if len(self.items) > self.most:
            old, recent = self.items[: -self.recent], self.items[-self.recent :]
            stride = 1
            while len(old) + self.recent > self.most * 3 // 4:
                stride *= 2
                old = [kept for kept in old if kept.epoch % stride == 0]
            self.items = old + recent

    def _place(self, epoch: int) -> int:
        return bisect_left(self.items, epoch, key=lambda item: item.epoch)
