"""A private copy of the models, made from edited source, that one lab can train on."""

import ast
import builtins
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import fogwalk.models
from fogwalk.labs import Lab

from .code.guard import Guard

PACKAGE = fogwalk.models.__name__
GUARD = "__guard__"


def _path_of(name: str) -> Path:
    return Path(fogwalk.models.__file__).with_name(f"{name}.py")


def model_source(name: str) -> str:
    return _path_of(name).read_text(encoding="utf-8")


def name_of(model: ModuleType) -> str:
    return model.__name__.rpartition(".")[2]


def files_of(lab_class: type[Lab[Any]]) -> list[str]:
    """The model files that a lab runs: those that it names, and then those that they import."""
    files = [name_of(model) for model in lab_class.models.values()]
    for name in files:  # the list grows as it is read
        files += [imported for imported in _imported_by(name) if imported not in files]
    return [name for name in files if name != "arrays"]


@cache
def _imported_by(name: str) -> tuple[str, ...]:
    lines = re.findall(r"^from \.(\w*) import (.*)", model_source(name), re.MULTILINE)
    return tuple(dict.fromkeys(found for module, names in lines for found in re.findall(r"\w+", module or names)))


def functions_in(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


@cache
def original_tree(name: str) -> ast.Module:
    return ast.parse(model_source(name))


def changed_functions(name: str, tree: ast.Module) -> list[ast.FunctionDef]:
    """Those that are new, or differ from the original's in more than comments and spacing."""
    before = {ast.dump(node) for node in functions_in(original_tree(name)).values()}
    return [node for node in tree.body if isinstance(node, ast.FunctionDef) and ast.dump(node) not in before]


@lru_cache(maxsize=64)
def _compiled(name: str, source: str | None) -> CodeType:
    if source is None:
        return compile(model_source(name), f"{name}.py", "exec")
    tree = ast.parse(source, f"{name}.py")
    # As a decorator, the guard is in place before a table such as OPTIMISERS takes hold of the function.
    for function in changed_functions(name, tree):
        function.decorator_list.append(ast.copy_location(ast.Name(GUARD, ast.Load()), function))
    return compile(tree, f"{name}.py", "exec")


class EditedModels(dict[str, ModuleType]):
    """Modules by name. They import one another, so an edited activation reaches the network, and nothing else."""

    def __init__(self, sources: Mapping[str, str], guard: Guard | None = None) -> None:
        self.sources, self.guard = sources, guard or Guard()

    def for_lab(self, lab_class: type[Lab[Any]]) -> dict[str, ModuleType]:
        return {attribute: self[name_of(model)] for attribute, model in lab_class.models.items()}

    def __missing__(self, name: str) -> ModuleType:
        if not name.isidentifier() or not _path_of(name).is_file():
            raise ImportError(f"there is no file called {name}.py among the models")
        module = self[name] = ModuleType(name)
        own = {"__import__": self._import, GUARD: partial(self.guard.wrap, name)}
        vars(module)["__builtins__"] = vars(builtins) | own
        try:
            exec(_compiled(name, self.sources.get(name)), vars(module))
        except BaseException:
            del self[name]
            raise
        return module

    def _import(
        self, name: str, scope: Any = None, local: Any = None, names: Sequence[str] | None = (), level: int = 0
    ) -> Any:
        if not level and not (names and f"{name}.".startswith(f"{PACKAGE}.")):
            return __import__(name, scope, local, names)
        file = name if level else name[len(PACKAGE) + 1 :]
        return self[file] if file else SimpleNamespace(**{each: self[each] for each in names or ()})
