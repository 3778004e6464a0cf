"""Scenes as the page receives them: JSON, with the arrays alongside as raw bytes."""

import json
from typing import Any

import numpy as np

from fogwalk.scene import Axis, Images
from fogwalk.scene.axes import is_named, ticks_of

Reply = dict[str, Any]
PLAIN = frozenset({str, int, float, bool, type(None)})


def encode(reply: Any) -> tuple[str, bytes]:
    chunks: list[bytes] = []
    size = 0

    def plain(value: Any) -> Any:
        nonlocal size
        if type(value) in PLAIN:
            return value
        if type(value) is bytes:
            return store(np.frombuffer(value, np.uint8))
        if isinstance(value, np.ndarray) and value.ndim:
            return store(value.astype(np.float64, copy=False))
        if isinstance(value, np.generic | np.ndarray):
            return value.item()
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if not hasattr(value, "_fields"):
            return [plain(item) for item in value]
        fields = dict(zip(value._fields, value, strict=True))
        if isinstance(value, Axis):
            fields |= {"ticks": ticks_of(value), "named": is_named(value)}
        described = {"type": type(value).__name__}
        if isinstance(value, Images):
            levels = value.levels()
            return described | plain(fields | {"values": None, "shape": levels.shape}) | {"values": store(levels)}
        return described | {key: item if type(item) in PLAIN else plain(item) for key, item in fields.items()}

    def store(array: Any) -> dict[str, Any]:
        nonlocal size
        # Typed arrays must start at a multiple of their item's size.
        data = array.tobytes() + bytes(-array.nbytes % 8)
        chunks.append(data)
        size += len(data)
        kind = "uint8" if array.itemsize == 1 else "float64"  # `dtype.name` takes longer than all the rest
        return {"array": kind, "at": size - len(data), "length": array.size, "columns": array.shape[-1]}

    return json.dumps(plain(reply), allow_nan=False, separators=(",", ":")), b"".join(chunks)
