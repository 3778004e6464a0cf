"""Imports run one way, and the shell knows no lab."""

import re
import sys

import pytest

from fogwalk.labs.course import CHAPTER_OF
from fogwalk.publish.places import PACKAGE, SITE
from fogwalk.publish.runtime.imports import imported_by, needs_of

BELOW_LABS = {"models", "data", "scene"}
MAY_IMPORT = {
    "models": set(),
    "scene": set(),
    "data": {"models"},
    "labs": BELOW_LABS,
    "runs": BELOW_LABS | {"labs"},
    "pack": set(),
    "browser": BELOW_LABS | {"labs", "runs", "pack"},
    "publish": BELOW_LABS | {"labs", "runs", "pack", "browser"},
}


def imports_of(layer):
    return {name for path in (PACKAGE / layer).rglob("*.py") for name in imported_by(path)}


def outside_imports(layer):
    return {name.partition(".")[0] for name in imports_of(layer)} - {"fogwalk"}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    ours = {name.split(".")[1] for name in imports_of(layer) if name.startswith("fogwalk.")}
    assert ours - {layer} <= MAY_IMPORT[layer]


def test_models_need_only_numpy_and_pack_only_the_standard_library():
    assert outside_imports("models") <= {"numpy", "collections", "functools", "itertools", "math", "sys", "typing"}
    assert outside_imports("pack") <= sys.stdlib_module_names


def test_only_the_browser_layer_knows_of_a_browser():
    for layer in MAY_IMPORT.keys() - {"browser"}:
        assert not outside_imports(layer) & {"js", "pyodide", "pyscript"}


def test_a_lab_reaches_no_other_lab():
    packages = {lab.replace("-", "_") for lab in CHAPTER_OF}
    for package in packages:
        reached = {
            path.relative_to(PACKAGE).parts[1]
            for path in needs_of([f"fogwalk.labs.{package}"]).ours
            if path.parent != PACKAGE
        }
        assert reached & packages == {package}


def test_the_shell_names_no_lab():
    source = "".join(path.read_text() for path in (SITE / "shell").rglob("*.js"))
    # "text" is also a kind of control.
    assert not [lab for lab in CHAPTER_OF.keys() - {"text"} if re.search(f"[\"'`=]{lab}\\b", source)]
