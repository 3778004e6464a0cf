"""The pinned packages, through npm and pip, each checked against its hash."""

import shutil
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

from ..places import SITE, BuildError, cached, digest

OLDEST_NODE = 20
BROWSER_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


def run(what: str, *command: str | Path, cwd: Path | None = None) -> str:
    program = shutil.which(command[0])
    if program is None:
        raise BuildError(f"{command[0]} was not found. Install Node.js {OLDEST_NODE} or newer, which includes npm.")
    done = subprocess.run(
        [program, *command[1:]], cwd=cwd, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        raise BuildError(f"Could not {what}:\n{(done.stderr or done.stdout).strip()[-3000:]}")
    return done.stdout


@cache
def node_packages() -> Path:
    version = run("run Node.js", "node", "--version").strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node.js {OLDEST_NODE} or newer is needed; this is {version}.")
    return npm_packages(SITE, "PyScript and Pyodide")


def npm_packages(project: Path, what: str) -> Path:
    """A folder with the node_modules that this project's lock file pins, less its development tools."""

    def install(folder: Path) -> None:
        print(f"Fetching {what} (first build only)...", flush=True)
        for name in ("package.json", "package-lock.json"):
            shutil.copy(project / name, folder)
        run("fetch the npm packages", "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", cwd=folder)

    return cached("npm", digest((project / "package-lock.json").read_bytes(), sys.platform), install)


def wheel_pins() -> dict[str, Path]:
    """site/wheels-NAME.txt pins the wheels of the pack NAME."""
    return {path.stem.removeprefix("wheels-"): path for path in sorted(SITE.glob("wheels-*.txt"))}


def wheels(pins: Path) -> Path:
    """The pinned wheels for the browser, unpacked side by side."""

    def download(folder: Path) -> None:
        print(f"Fetching the browser's wheels in {pins.name} (first build only)...", flush=True)
        options = ("--no-deps", "--only-binary=:all:", "--require-hashes", *BROWSER_PLATFORM)
        run("fetch the wheels", sys.executable, "-m", "pip", "download", *options, "-r", pins, "-d", folder)
        for wheel in list(folder.glob("*.whl")):
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)
            wheel.unlink()

    return cached("wheels", digest(pins.read_bytes()), download)


def run_tool(what: str, name: str, *arguments: str | Path) -> None:
    run(what, "node", SITE / "tools" / name, node_packages(), *arguments)
