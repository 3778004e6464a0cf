"""Cold start to ready: our hosted site and single file against a stock PyScript page that imports numpy."""

from statistics import median

from playwright.sync_api import Playwright

from fogwalk.pack import SINGLE_FILE
from fogwalk.publish.places import files_in

from . import chromium
from .bench import Bench
from .host import Host
from .page import LAPTOP
from .stock import stock_site

STOPWATCH = """window.readyAt = new Promise((resolve) => new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }))"""


def cold_start(playwright: Playwright, address: str) -> float:
    """Seconds from navigation to ready, in a new browser with nothing cached."""
    with chromium.launch(playwright) as browser:
        page = browser.new_page(viewport=LAPTOP, service_workers="block")
        page.add_init_script(STOPWATCH)
        page.wait_for_timeout(1000)  # the browser's own start-up would otherwise share the cores
        page.goto(address, wait_until="commit")
        return float(page.evaluate("window.readyAt")) / 1000


def measure(bench: Bench) -> None:
    playwright, dist, rounds, *_ = bench
    with Host(stock_site()) as stock, Host(files_in(dist / "site")) as ours:
        pages = {"stock page": stock.address, "hosted": ours.address, "single file": (dist / SINGLE_FILE).as_uri()}
        # The first round fills the servers' gzip caches, and is not counted.
        _, *times = [{name: cold_start(playwright, page) for name, page in pages.items()} for _ in range(rounds + 1)]
        sizes = {"stock page": dict(stock.sent), "hosted": dict(ours.sent)}
    print(f"\nCold start to ready, median of {rounds} in turns")
    for name in pages:
        seconds = [each[name] for each in times]
        ratio = median(seconds) / median(each["stock page"] for each in times)
        size = sum(sizes[name].values()) if name in sizes else (dist / SINGLE_FILE).stat().st_size
        spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
        print(f"  {name:12} {median(seconds):5.2f} s ({spread})  {ratio:.2f}x  {size / 1e6:.2f} MB")
    first = sum(size for name, size in sizes["hosted"].items() if not name.endswith(".bin") and "worker" not in name)
    print(f"  page, shell and first pictures: {first / 1e3:.0f} KB gzipped")
