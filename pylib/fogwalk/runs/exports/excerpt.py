"""The parts of the models' real source that a piece of code uses."""

import ast
from collections.abc import Iterable, Iterator, Mapping

from fogwalk.labs import SettingError

from ..edited import model_source, original_tree

Definition = tuple[str, int]  # a model file, and a statement's place in it


class Excerpt:
    def __init__(self, models: Iterable[str], edits: Mapping[str, str]) -> None:
        self.edits = edits
        self.sources: dict[str, str] = {}
        self.trees: dict[str, ast.Module] = {}  # each after those that it imports
        for model in models:
            self._read(model)

    def for_code(self, code: str) -> tuple[list[str], list[str]]:
        """The import lines and the definitions that `code` needs, in an order that runs."""
        tree = ast.parse(code)
        wanted = set(self._added())
        waiting, seen = _names(tree, ast.Load) - _names(tree, ast.Store), set[str]()
        waiting.update(*(_free_names(self.trees[model].body[place]) for model, place in wanted))
        while waiting:
            seen.add(name := waiting.pop())
            for model, module in self.trees.items():
                for place, statement in enumerate(module.body):
                    if name in _defined_by(statement):
                        wanted.add((model, place))
                        waiting |= _free_names(statement) - seen
        imports, definitions = {"import numpy as np"}, []
        for model, module in self.trees.items():
            lines = self.sources[model].split("\n")
            for place, statement in enumerate(module.body):
                if (model, place) not in wanted:
                    continue
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    imports.add(ast.unparse(statement))
                else:
                    definitions.append(_text_of(statement, lines))
        return sorted(imports), definitions

    def _added(self) -> Iterator[Definition]:
        """The learner's new statements all go in, since `OPTIMISERS["adam"] = mine` matters but defines no name."""
        for model in self.trees.keys() & self.edits.keys():
            original = {ast.dump(statement) for statement in original_tree(model).body}
            for place, statement in enumerate(self.trees[model].body):
                if not (ast.dump(statement) in original or _is_ours(statement) or _is_docstring(statement)):
                    yield model, place

    def _read(self, model: str) -> None:
        if model not in self.sources:
            self.sources[model] = self.edits[model] if model in self.edits else model_source(model)
            tree = ast.parse(self.sources[model])
            for node in ast.walk(tree):
                if isinstance(node, ast.ImportFrom) and _is_ours(node):
                    if not (node.level and node.module) or node.col_offset or any(name.asname for name in node.names):
                        raise SettingError(
                            f"A script is one file, so it cannot hold the import on line {node.lineno} of {model}.py. "
                            "Write it at the top, in the form: from .activations import tanh"
                        )
                    self._read(node.module)
            self.trees[model] = tree


def _is_ours(node: ast.AST) -> bool:
    return isinstance(node, ast.ImportFrom) and (node.level > 0 or str(node.module).startswith("fogwalk"))


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, context)}


def _free_names(statement: ast.stmt) -> set[str]:
    used = _names(statement, ast.Load)
    if isinstance(statement, ast.FunctionDef):
        used -= _names(statement, ast.Store) | {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    return used


def _defined_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases, level=0):
            return {alias.asname or alias.name.partition(".")[0] for alias in aliases}
        case ast.Assign(targets=targets):
            return {name for target in targets for name in _names(target, ast.Store)}
        case ast.AnnAssign(target=target):
            return _names(target, ast.Store)
    return set()


def _text_of(statement: ast.stmt, lines: list[str]) -> str:
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ()))) - 1
    while first and lines[first - 1].startswith("#"):
        first -= 1
    return "\n".join(lines[first : statement.end_lineno])
