from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from bench import chromium
from bench.host import Host
from fogwalk.pack import SINGLE_FILE
from fogwalk.publish.places import files_in

from .visit import DIST, Visit

# Only ever waited out by a test that is failing.
expect.set_options(timeout=60_000)
# A third of a short visit's processor time goes on optimising wasm that it will hardly use.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=2000000000"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, chromium.launch(playwright, OPTIMISE_LATE) as running:
        yield running


@pytest.fixture(scope="session")
def site_files():
    assert (DIST / "site").is_dir(), "Run python3 build.py first."
    return files_in(DIST / "site")


@pytest.fixture(scope="session")
def site(site_files):
    with Host(site_files) as host:
        yield host.address


@pytest.fixture(params=["hosted", pytest.param("single file", marks=pytest.mark.full)])
def either(request, site):
    """The address of the course in each of its two forms."""
    return site if request.param == "hosted" else (DIST / SINGLE_FILE).as_uri()


@pytest.fixture
def host():
    """Starts servers that last for one test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Host(*arguments, **options))


@pytest.fixture
def visit(browser):
    """Opens addresses, each as a new visitor. The test fails on any console error or outside request."""
    visits = []

    def start(address, **options):
        visits.append(Visit(browser, address, **options))
        return visits[-1]

    yield start
    for each in visits:
        each.context.close()
    problems = [problem for each in visits for problem in each.problems]
    assert not problems, "\n".join(problems[:60])
