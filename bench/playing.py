"""Epochs a second while drawing: ours in both forms, desktop Python, and TensorFlow Playground where it is given."""

from collections import defaultdict
from time import perf_counter

from playwright.sync_api import Browser

import fogwalk
from fogwalk.publish.places import files_in

from .bench import Bench, medians_of
from .host import Host
from .page import LAPTOP, opened, rates

SHAPES = ("4,2", "8,8,8,8,8,8", "5,7,3")  # Playground's default, its largest, and one that nothing was tuned to
# Playground's page asks for analytics and fonts from elsewhere, which this refuses.
NOTHING_OUTSIDE = {"Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"}


def playground_rates(browser: Browser, address: str, shape: str) -> tuple[float, float]:
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.goto(f"{address}#networkShape={shape}")
        return rates(page, "#play-pause-button", "#iter-number")


def desktop_rate(shape: str, epochs: int = 300) -> tuple[float, float]:
    lab, began = fogwalk.lab("network", layers=shape), perf_counter()
    lab.step(epochs)
    return epochs / (perf_counter() - began), 0


def measure(bench: Bench) -> None:
    print(f"\nWhile playing at speed=max, median of {bench.rounds} in turns. Playground trains one epoch per frame.")
    theirs = files_in(bench.playground) if bench.playground else {}
    with bench.browser() as browser, bench.forms() as forms, Host(theirs, headers=NOTHING_OUTSIDE) as playground:
        for shape in SHAPES:
            results = defaultdict(list)
            for _ in range(bench.rounds):
                if theirs:
                    results["Playground"].append(playground_rates(browser, playground.address, shape))
                for form, address in forms.items():
                    with opened(browser, f"{address}#lab=network&layers={shape}&speed=max") as page:
                        results[form].append(rates(page))
                results["desktop Python"].append(desktop_rate(shape))
            medians = medians_of(results)
            for name, (epochs, pictures) in medians.items():
                ratio = f"  {epochs / medians['Playground'][0]:.1f}x" if theirs else ""
                print(f"  {shape:12} {name:15} {epochs:5.0f} epochs/s  {pictures:3.0f} pictures/s{ratio}")
