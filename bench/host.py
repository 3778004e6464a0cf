"""A loopback web server that behaves as GitHub Pages does, unless told to behave as another host."""

import gzip
import mimetypes
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import unquote, urlsplit

PAGES_HEADERS = {"Access-Control-Allow-Origin": "*", "Cache-Control": "max-age=600"}
TYPES = {".wasm": "application/wasm", ".mjs": "text/javascript", ".js": "text/javascript"}
NEVER_GZIPPED = (".zip", ".whl")


@lru_cache(maxsize=256)
def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6)


class Host:
    def __init__(
        self, files: Mapping[str, bytes], under: str = "/", headers: Mapping[str, str] = PAGES_HEADERS
    ) -> None:
        self.files, self.under, self.headers = dict(files), under, dict(headers)
        self.types = dict(TYPES)
        self.sent: list[tuple[str, int]] = []  # each file asked for, and its size on the wire
        self.held: dict[str, threading.Event] = {}  # a file here is not sent until its event is set
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    host.answer(self)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.address = self.origin + under
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def answer(self, request: BaseHTTPRequestHandler) -> None:
        path = unquote(urlsplit(request.path).path)
        name = (path.removeprefix(self.under) or "index.html") if path.startswith(self.under) else ""
        if name in self.held:
            self.held[name].wait()
        if name not in self.files:
            return request.send_error(404)
        body = self.files[name]
        kind = self.types.get("." + name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
        headers = {"Content-Type": kind or "application/octet-stream", **self.headers}
        if not name.endswith(NEVER_GZIPPED):
            body, headers["Content-Encoding"] = gzipped(body), "gzip"
        self.sent.append((name, len(body)))
        request.send_response(200)
        for header, value in (headers | {"Content-Length": str(len(body))}).items():
            request.send_header(header, value)
        request.end_headers()
        request.wfile.write(body)
        return None

    def stop(self) -> None:
        for event in self.held.values():
            event.set()
        self.server.shutdown()
        self.server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
