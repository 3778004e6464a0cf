"""One build, three outputs: the site, the single file and the SCORM package."""

import base64
import hashlib
import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from fogwalk.pack import SCORM_FILE, SINGLE_FILE
from fogwalk.pack.scorm import scorm_package
from fogwalk.pack.single_file import single_file

from .page import render_page
from .places import SITE, BuildError, digest
from .runtime.packs import make_packs
from .runtime.scripts import bundle_scripts
from .worksheets import worksheets


def build(out: Path) -> Path:
    """Write everything under `out`, and return the site's folder."""
    site = out / "site"
    if site.exists() and any(site.iterdir()) and not (site / SINGLE_FILE).exists():
        raise BuildError(
            f"{site} holds something other than an earlier build, so it was left alone. Choose another --out."
        )
    files = render_page(bundle_scripts(), make_packs())
    downloads = {SINGLE_FILE: single_file(files), SCORM_FILE: scorm_package(files)}
    printable = worksheets()
    shutil.rmtree(site, ignore_errors=True)
    _write(site, downloads | printable | files | {"offline.js": service_worker(files)})
    _write(out, downloads)
    return site


def service_worker(files: Mapping[str, bytes]) -> bytes:
    hashes = {
        name: "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode() for name, data in files.items()
    }
    facts = json.dumps({"version": digest(*hashes.values()), "files": hashes})
    return (SITE / "templates/offline.js").read_bytes().replace(b'"BUILD"', json.dumps(facts).encode())


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
