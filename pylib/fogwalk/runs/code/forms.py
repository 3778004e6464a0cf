"""Does a changed function give the same kind of thing as the original does, for the same arguments?"""

from collections import Counter
from copy import deepcopy
from importlib import import_module
from typing import Any

import numpy as np

from fogwalk.scene import plural

from ..edited import PACKAGE, functions_in, original_tree
from .guard import Function, Guard, copied
from .problems import Problem, ProblemError

MOST_LOOKS = 8  # at one function, each with arguments of new shapes
# These return a row for each step taken or point used, and other code may fairly take more or fewer.
ANY_LENGTH = {"train_epoch", "train_walk", "walk_epoch", "separate", "nearest_blend"}
NUMBER = "one number"


def form_of(value: Any) -> str:
    if value is None:
        return "nothing"
    if isinstance(value, np.ndarray) and value.ndim:
        holding = "" if value.dtype.kind in "biuf" else " that does not hold plain numbers"
        return f"an array of shape {value.shape}{holding}"
    if isinstance(value, int | float | complex | np.generic | np.ndarray):
        kind = np.asarray(value).dtype.kind
        return NUMBER if kind in "biuf" or isinstance(value, int) else "something that is not a plain number"
    if hasattr(value, "_fields"):
        return f"{type(value).__name__}({', '.join(value._fields)})"
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of {plural(len(value), 'item')}"
    return "text" if isinstance(value, str) else "a function" if callable(value) else f"a {type(value).__name__}"


def difference(got: Any, wanted: Any, any_length: bool = False, part: str = "") -> str:
    """The end of a sentence that begins with the function's name, or "" if the forms agree."""
    parts: list[tuple[str, Any, Any]]
    if wanted is None:
        return ""
    if hasattr(wanted, "_fields") and all(hasattr(got, field) for field in wanted._fields):
        parts = [(field, getattr(got, field), getattr(wanted, field)) for field in wanted._fields]
    elif type(wanted) in (list, tuple) and isinstance(got, list | tuple) and len(got) == len(wanted):
        forms = [form_of(each) for each in wanted]
        if forms[::-1] == [form_of(each) for each in got] != forms:
            return f"returned {form_of(got)}{part and f' as {part}'} back to front. It should start with {forms[0]}."
        parts = [(f"item {place + 1}", *pair) for place, pair in enumerate(zip(got, wanted, strict=True))]
    elif form_of(got) == form_of(wanted) or (any_length and _rows_alike(got, wanted)):
        return _not_a_number(got, wanted, part)
    else:
        return (
            f"returned {form_of(got)}{part and f' as {part}'}; it should give {form_of(wanted)}.{_advice(got, wanted)}"
        )
    differences = (
        difference(mine, theirs, any_length, name + (part and f" of {part}")) for name, mine, theirs in parts
    )
    return next(filter(None, differences), "")


def _rows_alike(got: Any, wanted: Any) -> bool:
    arrays = all(isinstance(each, np.ndarray) and each.ndim and len(each) for each in (got, wanted))
    return arrays and form_of(got[0]) == form_of(wanted[0])


def _not_a_number(got: Any, wanted: Any, part: str) -> str:
    if not isinstance(got, float | np.floating | np.ndarray) or np.asarray(got).dtype.kind != "f":
        return ""
    if np.isfinite(got).all() or not np.all(np.abs(wanted) < 1e30):  # then the arguments are to blame
        return ""
    what = "NaN (not a number)" if np.isnan(got).any() else "infinity"
    return (
        f"returned {what}{part and f' in {part}'}. "
        "Look for a division by zero, the log of zero, or the log or square root of a negative number."
    )


def _advice(got: Any, wanted: Any) -> str:
    if got is None:
        return " Is a return missing?"
    if isinstance(got, np.ndarray) and form_of(wanted) == NUMBER:
        return " np.mean or np.sum makes one number of many."
    if isinstance(got, list | tuple) and isinstance(wanted, np.ndarray):
        return " np.array(...) makes an array of it."
    return ""


class Watch(Guard):
    """A guard that also gives the original function the same arguments, and compares the forms of the two results.

    A difference stops the code if ours receives it. If their own function does, the two may have been changed to
    suit each other, so it is only kept as a `suspicion`, to explain a failure that follows.
    """

    def __init__(self) -> None:
        super().__init__()
        self.seen: set[object] = set()
        self.looks = Counter[tuple[str, str]]()
        self.suspicion: Problem | None = None
        self.silent: Problem | None = None  # the last new function to return nothing

    def cause_of(self, error: BaseException) -> Problem | None:
        """The earlier result that probably led to this error."""
        if not isinstance(error, TypeError | ValueError | IndexError | AttributeError):
            return None
        return self.suspicion or (self.silent if "NoneType" in str(error) else None)

    def call(self, model: str, function: Function, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        name = function.__name__
        case = (model, name, *(each if isinstance(each, str) else getattr(each, "shape", 0) for each in arguments))
        if case in self.seen or self.looks[model, name] >= MOST_LOOKS:
            return super().call(model, function, arguments, named)
        self.seen.add(case)
        self.looks[model, name] += 1
        wanted = _original_result(model, name, arguments, named)
        got = super().call(model, function, arguments, named)
        line = function.__code__.co_firstlineno
        if got is None and name not in functions_in(original_tree(model)):
            self.silent = Problem(model, line, f"{name} returned nothing. Is a return missing?", True)
        if text := difference(got, wanted, name in ANY_LENGTH):
            problem = Problem(model, line, f"{name} {text}", True)
            # A new optimiser may keep a memory of any shape, once `fresh_memory` makes it.
            if not self.inside and not (model == "optimisers" and self.looks[model, "fresh_memory"]):
                raise ProblemError(self.suspicion or problem)
            if name != "fresh_memory" or got is None:
                self.suspicion = self.suspicion or problem
        return got


def _original_result(model: str, name: str, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """None if the original has no such function, or cannot take these arguments."""
    try:
        own = [deepcopy(each) if isinstance(each, np.random.Generator) else copied(each) for each in arguments]
        return getattr(import_module(f"{PACKAGE}.{model}"), name)(*own, **deepcopy(named))
    except Exception:
        return None
