"""The shell, the worker and the editor, bundled, and the licences of all that ships with them."""

import json
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from fogwalk.data import SEEDS

from ..places import SITE
from . import fetch

LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


class Scripts(NamedTuple):
    shell: bytes
    worker: bytes
    editor: bytes
    licences: bytes


def bundle_scripts() -> Scripts:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        fetch.run_tool("bundle the scripts", "bundle.mjs", out)
        inputs = json.loads((out / "inputs.json").read_bytes())
        shell, worker, editor = ((out / f"{name}.js").read_bytes() for name in ("shell", "worker", "editor"))
        return Scripts(shell, worker, editor, _licences(inputs))


def _licences(inputs: list[str]) -> bytes:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted((SITE / "licences").iterdir())}
    texts["Data"] = (SEEDS / "data/CREDITS.md").read_text(encoding="utf-8")
    package_folder = re.compile(r"node_modules/(?:.*/node_modules/)?(?:@[^/]+/)?[^/]+")
    for name in sorted({found.group() for path in inputs if (found := package_folder.match(path))}):
        folder = fetch.node_packages() / name
        package = json.loads((folder / "package.json").read_bytes())
        files = [path.read_text(encoding="utf-8") for path in sorted(folder.iterdir()) if LICENCE_FILE.match(path.name)]
        texts[f"{package['name']} {package['version']} ({package['license']})"] = "\n".join(files)
    for pins in fetch.wheel_pins().values():
        folder = fetch.wheels(pins)
        for path in sorted(folder.glob("*.dist-info/**/*")):
            if path.is_file() and LICENCE_FILE.search(name := path.relative_to(folder).as_posix()):
                texts[name] = path.read_text(encoding="utf-8", errors="replace")
    return "\n\n".join(f"{'=' * 100}\n{title}\n{'=' * 100}\n{text.strip()}" for title, text in texts.items()).encode(
        "utf-8-sig"
    )
