"""The whole site as one HTML file."""

import base64
import gzip
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from .page import packaged_page

SHELL = re.compile(r'<script id="shell" src="([^"]+)"></script>')
LINKED = re.compile(r'\b(src|href)="(assets/[^"]+)"')


def single_file(files: Mapping[str, bytes], activity: Mapping[str, Any] | None = None) -> bytes:
    """The whole course keeps its built page and every file's name, so that its builder can make packages in turn."""
    rest = {name: data for name, data in files.items() if name != "index.html" or not activity}
    page = packaged_page(files["index.html"], {"singleFile": True, "teacher": activity})
    head, shell, tail = SHELL.split(page)
    head = LINKED.sub(
        lambda found: f'data-file="{found[2]}" {found[1]}="{_data_address(found[2], files[found[2]])}"', head
    )
    for _, name in LINKED.findall(page):
        rest.pop(name, None)
    script = f'<script id="shell" data-file="{shell}">{files[shell].decode()}</script>'
    # The runtime comes last, so that the lesson shows while the browser is still reading it.
    runtime = "".join(
        f'\n<script type="application/octet-stream" id="{name}">{_packed(name, data)}</script>'
        for name, data in rest.items()
    )
    return (head + script + runtime + tail).encode()


def _packed(name: str, data: bytes) -> str:
    return base64.b64encode(data if name.endswith(".bin") else gzip.compress(data, mtime=0)).decode()


def _data_address(name: str, data: bytes) -> str:
    kind = "image/svg+xml" if name.endswith(".svg") else "text/plain;charset=utf-8"
    # A browser drops a space at the end of an address.
    return re.sub(" $", "%20", f"data:{kind},{quote(data, safe=' /:=;,()+<>')}")
