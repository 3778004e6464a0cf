"""What the page costs while it plays, and that it costs nothing while paused or hidden."""

from playwright.sync_api import Page

from .bench import Bench
from .page import keep_playing, opened
from .renderer import renderer_of, seconds_worked

PLAY, REST = 4, 1.5  # seconds
WATCH = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration)))
    .observe({ type: "longtask" });
}"""
# A headless page is never hidden, so it is told that it is.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def share_of_a_core(page: Page) -> float:
    assert page.context.browser
    process = renderer_of(page.context.browser)
    page.wait_for_timeout(1000)
    before = seconds_worked(process)
    page.wait_for_timeout(1000 * REST)
    return (seconds_worked(process) - before) / REST


def measure(bench: Bench) -> None:
    print(f"\nMain-thread tasks over 50 ms in {PLAY} s at speed=max; then the share of a core used, hidden and paused")
    with bench.browser() as browser, bench.forms() as forms:
        for lab in bench.labs:
            for form, address in forms.items():
                with opened(browser, f"{address}#lab={lab}&speed=max") as page:
                    page.evaluate(WATCH)
                    keep_playing(page, PLAY)
                    long_tasks = page.evaluate("longTasks")
                    page.evaluate("clearInterval(replaying)")
                    page.evaluate(HIDE, True)
                    hidden = share_of_a_core(page)
                    page.evaluate("document.querySelector('#play.playing')?.click()")
                    page.evaluate(HIDE, False)
                    paused = share_of_a_core(page)
                print(
                    f"  {lab:12} {form:12} {long_tasks or 'none'}  hidden {hidden:.1%}  paused {paused:.1%}", flush=True
                )
