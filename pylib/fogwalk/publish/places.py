"""Where the site's sources are, and the cache of what takes long to make."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from fogwalk.data import SEEDS

PACKAGE = Path(__file__).parents[1]
SITE = SEEDS.with_name("site")


class BuildError(Exception):
    """The build cannot go on. The message is all that the user needs to see."""


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        hashed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return hashed.hexdigest()[:12]


def cache_folder(name: str) -> Path:
    folder = Path(os.environ.get("FOGWALK_CACHE") or user_cache_path("fogwalk")).resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """A folder that `fill` makes once for each key. It appears whole or not at all."""
    folder = cache_folder(kind) / key
    if not folder.exists():
        scratch = Path(tempfile.mkdtemp(dir=folder.parent, prefix="unfinished-"))
        try:
            fill(scratch)
            if not folder.exists():
                scratch.rename(folder)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return folder


def files_in(folder: Path) -> dict[str, bytes]:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
