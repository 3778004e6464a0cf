"""The only module that touches PyScript: it offers the session to the page."""

import gc
import sys
from pathlib import Path
from typing import Any

import _packs
from pyodide.ffi import to_js
from pyscript import sync

from .session import Session
from .wire import encode

PACKS = Path("/packs")  # the worker leaves a file here for each pack that it has unpacked


def has_pack(name: str) -> bool:
    sys.path_importer_cache.clear()  # or Python would not notice files that have just arrived
    return (PACKS / name).exists()


def start(workshop: bool) -> None:
    """A workshop is a worker for edited code, whose session comes in the `code` pack."""
    session = None if workshop else Session(has_pack)

    def handle(message: str, content: Any = None) -> Any:
        nonlocal session
        if session is None:
            if not has_pack("code"):
                return to_js(encode({"needs": "code"}))
            from .workshop import WorkshopSession

            session = WorkshopSession(has_pack)
        return to_js(session.handle(message, None if content is None else content.to_bytes()))

    sync.handle, sync.unpack, sync.ping = handle, _packs.unpack, lambda: True
    # What start-up made lives for ever, so the collector need never look at it.
    gc.freeze()
    gc.enable()
