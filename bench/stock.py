"""A stock PyScript page that imports numpy, from the same pinned packages as ours."""

import io
import json
import zipfile
from collections.abc import Mapping

from fogwalk.publish.places import files_in
from fogwalk.publish.runtime import fetch

# Unpacking the wheel by `files` is the fastest stock route: `packages` would load micropip first.
CONFIG = {"interpreter": "./pyodide/pyodide.mjs", "files": {"./numpy.whl": "./*"}}
STOCK_PAGE = f"""<!doctype html><html data-state="loading"><link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{json.dumps(CONFIG)}'>
import numpy
from pyscript import document
document.documentElement.dataset.state = "ready"
</script>"""


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def stock_site() -> dict[str, bytes]:
    modules = fetch.node_packages() / "node_modules"
    return {
        "index.html": STOCK_PAGE.encode(),
        "numpy.whl": zipped(files_in(fetch.wheels(fetch.wheel_pins()["start"]))),
        **{f"pyodide/{name}": data for name, data in files_in(modules / "pyodide").items()},
        **{f"pyscript/{name}": data for name, data in files_in(modules / "@pyscript/core/dist").items()},
    }
