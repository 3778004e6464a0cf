"""Memory over ten minutes of Play."""

from contextlib import ExitStack

from .bench import Bench
from .page import keep_playing, opened
from .renderer import renderer_of

MINUTES = 10
RUNS = (("hosted", "network"), ("single file", "digits"))  # at once, each in a browser of its own


def measure(bench: Bench) -> None:
    print("\nMB in the page's process, with its worker (proportional set size), after each minute at speed=max")
    with ExitStack() as stack, bench.forms() as forms:
        playing = []
        for form, lab in RUNS:
            browser = stack.enter_context(bench.browser())
            page = stack.enter_context(opened(browser, f"{forms[form]}#lab={lab}&speed=max"))
            keep_playing(page, 0)
            playing.append((page, renderer_of(browser), list[float]()))
        for _ in range(MINUTES):
            page.wait_for_timeout(60_000)
            for _, process, sizes in playing:
                sizes.append(process.memory_full_info().pss / 1e6)
        for (form, lab), (page, _, sizes) in zip(RUNS, playing, strict=True):
            epoch = page.locator("[data-lab].open").get_attribute("data-epoch")
            minutes = " ".join(f"{size:.0f}" for size in sizes)
            print(f"  {lab:8} {form:12} {minutes}  {sizes[-1] / sizes[0] - 1:+.1%}, at epoch {epoch}")
