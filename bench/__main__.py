"""python3 build.py bench [NAME...] [--rounds N] [--playground DIR]"""

import argparse
from pathlib import Path

from playwright.sync_api import sync_playwright

from . import playing, startup, tables
from .bench import Bench

BENCHMARKS = {"startup": startup, "playing": playing, "tables": tables}

parser = argparse.ArgumentParser(prog="build.py bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)} (default: all)")
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument(
    "--playground", type=Path, metavar="DIR", help="a folder with TensorFlow Playground's published page"
)
options = parser.parse_args()
if unknown := set(options.names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark called {unknown.pop()}")
with sync_playwright() as playwright:
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name].measure(Bench(playwright, Path("dist").resolve(), options.rounds, options.playground))
