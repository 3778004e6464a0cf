#!/usr/bin/env python3
"""Set up .venv, then build, serve, test or benchmark the site. Standard library only."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
ENVIRONMENT = {"FOGWALK_CACHE": str(ROOT / ".cache"), **os.environ, "PYTHONPATH": str(ROOT / "pylib")}


def run(*command: str, cwd: Path = ROOT) -> None:
    program = shutil.which(command[0])
    if program is None:
        sys.exit(f"{command[0]} was not found. Install Node.js 20 or newer, which includes npm.")
    if status := subprocess.run([program, *command[1:]], cwd=cwd, env=ENVIRONMENT, check=False).returncode:
        sys.exit(status)


def install(what: str, pins: Path, home: Path, *command: str, cwd: Path = ROOT) -> None:
    """Run an install command unless these very pins are in place, so that later runs need no network."""
    stamp = home / f"installed-{hashlib.sha256(pins.read_bytes()).hexdigest()[:16]}"
    if not stamp.exists():
        print(f"Installing {what} (first run only)...", flush=True)
        run(*command, cwd=cwd)
        stamp.touch()


def install_python_packages(group: str) -> None:
    if not Path(PYTHON).with_name("pip.exe" if os.name == "nt" else "pip").exists():
        print("Making .venv...", flush=True)
        if subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True, check=False).returncode:
            sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    pins = ROOT / "requirements" / f"{group}.txt"
    install(
        f"the Python {group} packages",
        pins,
        VENV,
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--require-hashes",
        "-r",
        str(pins),
    )


def install_test_tools() -> None:
    install_python_packages("test")
    site = ROOT / "site"
    install("the JavaScript tools", site / "package-lock.json", site / "node_modules", "npm", "ci", cwd=site)


def lint() -> None:
    print("Checking style and types...", flush=True)
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(PYTHON, "-m", "mypy")
    run("npm", "run", "--silent", "check", cwd=ROOT / "site")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must be told, not left to fail later
        sys.exit(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to fogwalk, pytest or the benchmark."
    )
    parser.add_argument("command", nargs="?", default="build", choices=["build", "serve", "lint", "test", "bench"])
    parser.add_argument("--full", action="store_true", help="test: add seed sweeps, other browsers, soak and fuzz")
    options, rest = parser.parse_known_args()

    if options.command in ("build", "serve"):
        install_python_packages("build")
        run(PYTHON, "-m", "fogwalk", options.command, *rest)
        return
    install_test_tools()
    if options.command == "bench":
        run(PYTHON, "-m", "fogwalk", "build")
        run(PYTHON, "-m", "bench", *rest)
        return
    lint()
    if options.command == "test":
        run(PYTHON, "-m", "bench.chromium")
        run(PYTHON, "-m", "fogwalk", "build")
        # The browser tests spend part of their time waiting, and numpy's spare threads would only spin.
        ENVIRONMENT["OPENBLAS_NUM_THREADS"] = "1"
        run(PYTHON, "-m", "pytest", "-n", "3", "--dist", "worksteal", *(["-m", ""] if options.full else []), *rest)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
