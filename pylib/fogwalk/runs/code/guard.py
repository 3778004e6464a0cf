"""The learner's functions work on copies, so that `w -= step` cannot reach a checkpoint or another run's data."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

LARGEST_COPY = 1_000_000  # numbers; a larger array is lent read-only, because copying it for each batch would crawl
# Functions whose job is to write to an argument, or to give views of it, and that argument's place.
VIEWER = ("network", "layers_of")
SHARED = {VIEWER: 1, ("network", "fill_gradient"): 1, ("fast", "large_product"): 2}

Function = Callable[..., Any]


class ChangedInPlaceError(Exception):
    def __init__(self, model: str, function: Function) -> None:
        super().__init__(
            f"{function.__name__} changes the parameters that it is lent, and earlier epochs share them. "
            "They have been put back. Change the weights where they are used instead."
        )
        self.model, self.line = model, function.__code__.co_firstlineno


def copied(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if value.size <= LARGEST_COPY:
            return value.copy(order="K")
        view = value.view()
        view.flags.writeable = False
        return view
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(copied, value))
    if type(value) in (list, tuple):
        return type(value)(map(copied, value))
    return {key: copied(item) for key, item in value.items()} if type(value) is dict else value


class Guard:
    """Stands between our code and theirs. Calls from one of their functions to another are left as Python has them."""

    def __init__(self) -> None:
        self.inside = False

    def wrap(self, model: str, function: Function) -> Function:
        @wraps(function)
        def guarded(*arguments: Any, **named: Any) -> Any:
            return self.call(model, function, arguments, named)

        return guarded

    def call(self, model: str, function: Function, arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        if self.inside:
            return function(*arguments, **named)
        shared = SHARED.get((model, function.__name__))
        own = [each if place == shared else copied(each) for place, each in enumerate(arguments)]
        # Views have to be of the real parameters, so those are checked afterwards instead.
        viewed = arguments[1] if (model, function.__name__) == VIEWER and len(arguments) > 1 else None
        before = None if viewed is None else viewed.copy()
        self.inside = True
        try:
            result = function(*own, **(copied(named) if shared is None else named))
        finally:
            self.inside = False
            if viewed is not None and before is not None and viewed.tobytes() != before.tobytes():
                viewed[...] = before
                raise ChangedInPlaceError(model, function)
        # They may keep what they return, in a global, and change it on the next call.
        return copied(result) if shared is None else result
