"""What every benchmark is given."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Playwright

from fogwalk.pack import SINGLE_FILE
from fogwalk.publish.places import files_in

from . import chromium
from .host import Host


class Bench(NamedTuple):
    playwright: Playwright
    dist: Path
    rounds: int
    playground: Path | None
    labs: list[str]

    def browser(self) -> Browser:
        return chromium.launch(self.playwright)

    @contextmanager
    def forms(self) -> Iterator[dict[str, str]]:
        """The address of the course in each of its forms."""
        with Host(files_in(self.dist / "site")) as host:
            yield {"hosted": host.address, "single file": (self.dist / SINGLE_FILE).as_uri()}


def medians_of(results: Mapping[str, Sequence[Sequence[float]]]) -> dict[str, list[float]]:
    """For each contestant, the median of each of its figures over the rounds."""
    return {name: [median(column) for column in zip(*rounds, strict=True)] for name, rounds in results.items()}
