"""What every benchmark is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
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
