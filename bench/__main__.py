"""python3 build.py bench [NAME...] [--rounds N] [--playground DIR] [--labs ID,ID]"""

import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from fogwalk.labs.course import CHAPTER_OF

from . import epochs, learning, load, memory, playing, response, startup, tables
from .bench import Bench

BENCHMARKS = {
    module.__name__.removeprefix("bench."): module
    for module in (startup, playing, epochs, learning, tables, response, load, memory)
}

parser = argparse.ArgumentParser(prog="build.py bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--playground", type=Path, metavar="DIR", help="a folder with Playground's published page")
parser.add_argument("--labs", default=",".join(CHAPTER_OF), metavar="ID,ID", help="for response and load")
options = parser.parse_args()
if unknown := set(options.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark called {unknown.pop()}")
if unknown := set(options.labs.split(",")) - set(CHAPTER_OF):
    parser.error(f"there is no lab called {unknown.pop()}")
with sync_playwright() as playwright:
    bench = Bench(playwright, Path("dist").resolve(), options.rounds, options.playground, options.labs.split(","))
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name].measure(bench)
