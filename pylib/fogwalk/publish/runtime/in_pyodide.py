"""Runs inside Pyodide, under Node: only the browser's own Python can say what it imports, or compile for it.

/job/job.json lists, for each pack, modules to import. Whatever that loads is compiled into /out/PACK.
Files under /job/PACK are compiled into it too, and with "standard" the whole standard library into /out/library.
"""

import sys

AT_BOOT = set(sys.modules)

import hashlib  # noqa: E402 - these must not count as loaded at boot
import importlib  # noqa: E402
import importlib.util  # noqa: E402
import json  # noqa: E402
import marshal  # noqa: E402
import zipfile  # noqa: E402
from pathlib import Path  # noqa: E402

STANDARD_ZIP = "/lib/python314.zip/"
LIBRARY = "lib/python3.14"
PACKAGES = f"{LIBRARY}/site-packages"
UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # a header that Python does not compare with any source


def compiled(source: bytes, path: str) -> bytes:
    kept = Path("/compiled", hashlib.sha256(path.encode() + source).hexdigest())
    if not kept.exists():
        # Docstrings are a third of the bytes. Pyodide reads its own at start-up.
        code = compile(source, f"/{path}", "exec", dont_inherit=True, optimize=0 if "/_pyodide/" in path else 2)
        write(kept, importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code))
    return kept.read_bytes()


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def keep(pack: str, path: str, source: bytes) -> None:
    if path.endswith(".py"):
        write(Path("/out", pack, f"{path}c"), compiled(source, path))
    else:
        write(Path("/out", pack, path), source)


def loaded_by(names: list[str], given: set[str]) -> dict[str, str]:
    """The file of each module that these imports load, beyond those given."""
    for name in set(sys.modules) - given:
        del sys.modules[name]
    for name in names:
        try:
            importlib.import_module(name)
        except ModuleNotFoundError:
            continue  # a name within a module, or one that only the worker has
    specs = {name: getattr(module, "__spec__", None) for name, module in sys.modules.items()}
    return {name: spec.origin for name, spec in specs.items() if spec and spec.has_location and spec.origin}


def trace(imports: dict[str, list[str]], folders: list[str]) -> None:
    sys.path += folders
    given, kept = set(AT_BOOT), set[str]()
    for pack, names in imports.items():
        for name, file in loaded_by(names, given).items():
            if name in kept:
                continue
            if file.startswith(STANDARD_ZIP):
                inner = file.removeprefix(STANDARD_ZIP)
                keep(pack, f"{LIBRARY}/{inner}", standard.read(inner))
            else:
                keep(pack, f"{PACKAGES}/{file.split('/', 2)[2]}", Path(file).read_bytes())
        # Every page loads these two. The other packs may come in any order, so each must be whole.
        if pack in ("base", "start"):
            given = kept = set(sys.modules)


job = json.loads(Path("/job/job.json").read_text())
standard = zipfile.ZipFile(STANDARD_ZIP.rstrip("/"))
for inner in standard.namelist() if job["standard"] else ():
    if inner.endswith(".py") and not inner.startswith("pydoc_data/"):
        keep("library", f"{LIBRARY}/{inner}", standard.read(inner))
for loose in filter(Path.is_file, Path("/job").glob("*/**/*")):
    pack, _, inner = str(loose.relative_to("/job")).partition("/")
    keep(pack, f"{PACKAGES}/{inner}", loose.read_bytes())
trace(job["imports"], job["folders"])
