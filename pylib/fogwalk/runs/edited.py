"""A private copy of the models, made from edited source, that one lab can train on."""

import builtins
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import fogwalk.models


def model_source(name: str) -> str:
    return Path(fogwalk.models.__file__).with_name(f"{name}.py").read_text(encoding="utf-8")


class EditedModels(dict[str, ModuleType]):
    """Modules by name. They import one another, so an edited activation reaches the network, and nothing else."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources

    def __missing__(self, name: str) -> ModuleType:
        module = self[name] = ModuleType(name)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        source = self.sources[name] if name in self.sources else model_source(name)
        exec(compile(source, f"{name}.py", "exec"), vars(module))
        return module

    def _import(
        self, name: str, scope: Any = None, local: Any = None, names: Sequence[str] = (), level: int = 0
    ) -> Any:
        return self[name] if level else __import__(name, scope, local, names)
