"""Packs: the files that the worker writes into Python's file system, gzipped.

`python` is the interpreter, `base` what it imports to boot, `numpy` every other library that chapter 1 imports, and
`start` our code for chapter 1. The rest load when they are needed.
"""

import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

import deflate

from fogwalk.browser.session import PACK_MESSAGES
from fogwalk.data import SEEDS
from fogwalk.data.tables.decoding import ENCODINGS
from fogwalk.labs.course import CHAPTERS, lab_class, package_of

from ..places import PACKAGE, SITE, cache_folder, cached, digest, files_in
from . import fetch
from .imports import Needs, imported_by, needs_of

PACKAGES = "lib/python3.14/site-packages"
SCRIPT = Path(__file__).with_name("in_pyodide.py")
# Imported by name or from C, where no import statement shows it.
CODECS = (*ENCODINGS, "utf-8-sig", "utf-16", "utf-32", "utf-32-le", "utf-32-be")
NOT_SHIPPED = r"tests/|f2py/|distutils/|_pyinstaller/|_examples/|conftest|_configtool|_tests\.|_simd\."
WORTH_SHIPPING = re.compile(rf"(?!.*(?:{NOT_SHIPPED}))numpy/.*\.(?:py|so)")
HIDDEN_IMPORTS = {
    "start": ["numpy.random", "numpy._core._exceptions", "numpy._core._dtype", "numpy._core._dtype_ctypes"],
    "files": ["_ast_unparse", *(f"encodings.{codec.replace('-', '_')}" for codec in CODECS)],
    "tables": ["encodings.cp437", "encodings.ascii", "encodings.latin_1", "_strptime"],
}


def make_packs() -> dict[str, bytes]:
    needs = _needs_by_pack()
    libraries = _libraries({pack: need.outside for pack, need in needs.items()})
    ours = _ours({pack: need.ours for pack, need in needs.items()})
    packs = {
        "python": _gzipped((fetch.node_packages() / "node_modules/pyodide/pyodide.asm.wasm").read_bytes()),
        "base": _pack(files_in(libraries / "base")),
        "numpy": _pack(files_in(libraries / "start")),
        "library": _pack(_rest_of_library(files_in(libraries / "base") | files_in(libraries / "start"))),
        "start": _pack(ours.pop("start") | {f"packs/{CHAPTERS[0].id}": b""}),
    }
    return packs | {
        name: _pack(files_in(libraries / name) | files | {f"packs/{name}": b""}) for name, files in ours.items()
    }


def pyscript_sources() -> Path:
    return fetch.node_packages() / "node_modules/@pyscript/core/src/stdlib"


def _needs_by_pack() -> dict[str, Needs]:
    roots = {chapter.id: [package_of(lab) for lab in chapter.labs] for chapter in CHAPTERS}
    roots = {"start": ["fogwalk.browser.entry", *roots.pop(CHAPTERS[0].id)], **roots}
    roots |= {pack: [f"fogwalk.browser.{pack}"] for pack in PACK_MESSAGES}
    roots["code"].append("fogwalk.browser.workshop")
    needs: dict[str, Needs] = {}
    for pack, modules in roots.items():
        need = needs_of(modules, elsewhere={module for other in roots if other != pack for module in roots[other]})
        needs[pack] = need._replace(ours=need.ours - needs["start"].ours) if needs else need
    # Wheels other than numpy's make packs of their own, whoever imports them.
    for pack, pins in fetch.wheel_pins().items():
        if pack not in needs:
            theirs = {path.name for path in fetch.wheels(pins).iterdir()}
            names = {name for need in needs.values() for name in need.outside if name.partition(".")[0] in theirs}
            needs = {other: need._replace(outside=need.outside - names) for other, need in needs.items()}
            needs[pack] = Needs(set(), names)
    return needs


def _libraries(outside: Mapping[str, set[str]]) -> Path:
    """For each pack, the libraries that it loads, compiled."""
    # PyScript's package imports only in a worker, so its needs are read rather than traced.
    pyscript = _pyscript_files()
    its_needs = {name for path in pyscript for name in imported_by(path, pyscript_sources())}
    imports: dict[str, list[str]] = {"base": []}
    for pack, names in outside.items():
        wanted = {*names, *HIDDEN_IMPORTS.get(pack, ()), *(its_needs if pack == "start" else ())}
        imports[pack] = sorted(name for name in wanted if not name.startswith("pyscript"))
    folders = {f"wheels-{pack}": fetch.wheels(pins) for pack, pins in fetch.wheel_pins().items()}
    loose = {f"start/{path.relative_to(pyscript_sources()).as_posix()}": path.read_bytes() for path in pyscript}
    return _in_pyodide("Cutting Python and numpy down to what the labs use", loose, imports, folders)


def _rest_of_library(loaded: Mapping[str, bytes]) -> dict[str, bytes]:
    """All the standard library and numpy that start-up leaves out, for a learner's own code to import."""
    numpy = files_in(fetch.wheels(fetch.wheel_pins()["start"]))
    loose = {f"library/{name}": data for name, data in numpy.items() if WORTH_SHIPPING.fullmatch(name)}
    whole = _in_pyodide("Compiling the rest of Python's library (first build only)", loose, {}, {}, standard=True)
    return {name: data for name, data in files_in(whole / "library").items() if name not in loaded} | {
        "packs/library": b""
    }


def _pyscript_files() -> list[Path]:
    root, found, waiting = pyscript_sources(), set[Path](), ["pyscript.__init__"]
    while waiting:
        path = root.joinpath(*waiting.pop().split(".")).with_suffix(".py")
        if path.is_file() and path not in found:
            found.add(path)
            waiting += imported_by(path, root)
    return sorted(found)


def _ours(paths: Mapping[str, set[Path]]) -> dict[str, dict[str, bytes]]:
    loose = {
        f"{pack}/{path.relative_to(PACKAGE.parent).as_posix()}": path.read_bytes()
        for pack in paths
        for path in paths[pack]
    }
    compiled = _in_pyodide("Compiling the labs", dict(sorted(loose.items())), {}, {})
    packs = {pack: files_in(compiled / pack) for pack in paths}
    for pack, files in packs.items():
        # Models ship with their source, for learners to read and edit. Python then looks for the code in __pycache__.
        for path in sorted(path for path in paths[pack] if path.parent == PACKAGE / "models"):
            place = f"{PACKAGES}/fogwalk/models"
            files[f"{place}/__pycache__/{path.stem}.cpython-314.pyc"] = files.pop(f"{place}/{path.stem}.pyc")
            files[f"{place}/{path.name}"] = path.read_bytes()
    for chapter in CHAPTERS:
        for name in sorted({name for lab in chapter.labs for name in lab_class(lab).data_files}):
            files = packs.get(chapter.id, packs["start"])
            files[f"{PACKAGES}/fogwalk/seeds/data/{name}"] = (SEEDS / "data" / name).read_bytes()
    return packs


def _in_pyodide(
    doing: str,
    loose: Mapping[str, bytes],
    imports: Mapping[str, list[str]],
    folders: Mapping[str, Path],
    standard: bool = False,
) -> Path:
    job = json.dumps({"imports": imports, "folders": [f"/{name}" for name in folders], "standard": standard})
    pins = [
        fetch.node_packages().name,
        (SITE / "tools/python.mjs").read_text(),
        *(folder.name for folder in folders.values()),
    ]

    def fill(out: Path) -> None:
        print(f"{doing}...", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            for name, data in {**loose, "job.json": job.encode()}.items():
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(data)
            mounts = {"job": scratch, "out": out, "compiled": cache_folder(f"compiled-{digest(*pins[:2])}"), **folders}
            fetch.run_tool("run Pyodide", "python.mjs", SCRIPT, *(f"{name}={path}" for name, path in mounts.items()))

    return cached("pyodide", digest(job, SCRIPT.read_bytes(), *pins, *loose, *loose.values()), fill)


def _pack(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps([[f"/{path}", len(data)] for path, data in files.items()], separators=(",", ":")).encode()
    return _gzipped(b"".join([len(index).to_bytes(4, "little"), index, *files.values()]))


def _gzipped(data: bytes) -> bytes:
    """libdeflate at its best makes ordinary gzip, 4% smaller than zlib's."""
    folder = cached("deflate", digest(data), lambda out: (out / "data").write_bytes(deflate.gzip_compress(data, 12)))
    return (folder / "data").read_bytes()
