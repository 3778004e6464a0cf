"""Which modules a piece of our code needs, read from its import statements."""

import ast
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from ..places import PACKAGE


class Needs(NamedTuple):
    ours: set[Path]
    outside: set[str]  # some are not modules at all, as in `from math import pi`


def file_of(module: str) -> Path | None:
    stem = PACKAGE.parent.joinpath(*module.split("."))
    return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()), None)


@cache
def imported_by(path: Path, root: Path = PACKAGE.parent) -> tuple[str, ...]:
    return tuple(_imports(path, root))


def _imports(path: Path, root: Path) -> Iterator[str]:
    package = ".".join(path.relative_to(root).parts[:-1])
    tree = ast.parse(path.read_bytes())
    tree.body = [
        node for node in tree.body if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def needs_of(roots: Iterable[str], elsewhere: Collection[str] = ()) -> Needs:
    """Follow imports from the roots, but not into the modules that are `elsewhere`."""
    needs, waiting = Needs(set(), set()), list(roots)
    while waiting:
        module = waiting.pop()
        if module.partition(".")[0] != PACKAGE.name:
            needs.outside.add(module)
        elif module not in elsewhere and (path := file_of(module)) and path not in needs.ours:
            needs.ours.add(path)
            # The top of the package is the desktop's interface, whose imports the browser never runs.
            if module != PACKAGE.name:
                waiting += [module.rpartition(".")[0], *imported_by(path)]
    return needs
