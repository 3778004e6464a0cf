"""Memory over ten minutes of Play."""

from contextlib import ExitStack

from .bench import Bench
from .page import keep_playing, opened
from .renderer import renderer_of

MINUTES, LOOKS_A_MINUTE = 10, 12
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
        for _ in range(MINUTES * LOOKS_A_MINUTE):
            page.wait_for_timeout(60_000 / LOOKS_A_MINUTE)
            for _, process, sizes in playing:
                sizes.append(process.memory_full_info().pss / 1e6)
        for (form, lab), (page, _, sizes) in zip(RUNS, playing, strict=True):
            epoch = page.locator("[data-lab].open").get_attribute("data-epoch")
            minutes = sizes[LOOKS_A_MINUTE - 1 :: LOOKS_A_MINUTE]
            listed, growth = " ".join(f"{size:.0f}" for size in minutes), minutes[-1] / minutes[0] - 1
            print(f"  {lab:8} {form:12} {listed}  {growth:+.1%}, peak {max(sizes):.0f}, at epoch {epoch}")
