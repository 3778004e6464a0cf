"""Reading a table and training one epoch on it, at two sizes, through each interface."""

import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
from playwright.sync_api import Page

import fogwalk

from .bench import Bench, medians_of
from .page import opened

SIZES = (10_000, 100_000)


def write_table(path: Path, rows: int) -> Path:
    """Ten columns: eight of numbers, a category, and a target that depends on them."""
    rng = np.random.default_rng(rows)
    numbers = rng.normal(100, 30, (rows, 8)).round(2)
    towns = rng.choice(["north", "south", "east", "west"], rows)
    target = (numbers[:, :4].sum(axis=1) + 40 * (towns == "east") + rng.normal(0, 30, rows)).round(1)
    lines = (",".join(map(str, (*row, town, value))) for row, town, value in zip(numbers, towns, target, strict=True))
    path.write_text("a,b,c,d,e,f,g,h,town,price\n" + "\n".join(lines), encoding="utf-8")
    return path


def upload(page: Page, path: Path) -> None:
    lab = page.locator("[data-lab].open")
    lab.locator(".drop input[type=file]").set_input_files(path)
    page.wait_for_function("document.querySelector('.open .drop').textContent.includes('Loaded:')")


def in_page(page: Page, path: Path) -> tuple[float, float]:
    began = perf_counter()
    upload(page, path)
    read = perf_counter()
    page.click("#train")
    page.wait_for_function("document.querySelector('[data-lab].open').dataset.epoch === '1'")
    return read - began, perf_counter() - read


def on_desktop(path: Path) -> tuple[float, float]:
    lab, began = fogwalk.lab("network"), perf_counter()
    lab.turn("table", fogwalk.read_table(path))
    read = perf_counter()
    lab.step()
    return read - began, perf_counter() - read


def measure(bench: Bench) -> None:
    print(f"\nA CSV of ten columns: from picking it to its first picture, and one epoch. Median of {bench.rounds}")
    with tempfile.TemporaryDirectory() as scratch, bench.browser() as browser, bench.forms() as forms:
        for rows in SIZES:
            path = write_table(Path(scratch, f"{rows}.csv"), rows)
            results = {"desktop Python": [on_desktop(path) for _ in range(bench.rounds)]}
            for form, address in list(forms.items()) * bench.rounds:
                with opened(browser, f"{address}#lab=network") as page:
                    results.setdefault(form, []).append(in_page(page, path))
            for name, (reading, epoch) in medians_of(results).items():
                print(f"  {rows:7,} rows  {name:15} {reading:5.2f} s  {epoch:5.2f} s")
