"""The package, installed outside the checkout."""

import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from fogwalk.publish.places import files_in

ROOT = Path(__file__).parents[2]
USE_FROM_PYTHON = """
import fogwalk
lab = fogwalk.lab("houses", lr=0.1)
lab.step()
lab.figure().savefig("houses.png")
print(lab.epoch, round(lab.loss, 2))
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.full
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_builds_serves_and_trains(tmp_path, source):
    """The git route installs the last commit, so it matches only a checkout with nothing uncommitted."""
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    clean["FOGWALK_CACHE"] = str(tmp_path / "cache")
    scripts = tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(scripts / "pip", "install", "-q", "--require-hashes", "-r", ROOT / "requirements/build.txt", env=clean)
    run(scripts / "pip", "install", "-q", package, env=clean)

    without_node = clean | {"PATH": str(scripts)}
    assert run(scripts / "python", "-c", USE_FROM_PYTHON, cwd=tmp_path, env=without_node) == "1 1612.79\n"
    assert (tmp_path / "houses.png").stat().st_size > 10_000
    refusal = subprocess.run(
        [scripts / "fogwalk", "build"], cwd=tmp_path, env=without_node, capture_output=True, text=True
    )
    assert refusal.stderr == "node was not found. Install Node.js 20 or newer, which includes npm.\n"

    run(scripts / "fogwalk", "build", "--out", "built", cwd=tmp_path, env=clean)
    ours, theirs = files_in(ROOT / "dist"), files_in(tmp_path / "built")
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []

    command = [scripts / "fogwalk", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, env=clean, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            with urllib.request.urlopen(address) as response:
                assert response.read() == ours["site/index.html"]
        finally:
            server.terminate()
