"""The `fogwalk` command."""

import argparse
import contextlib
import errno
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from .build import build
from .places import BuildError

USUAL_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # As GitHub Pages does, so that a sandboxed frame can load the runtime.
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(site: Path, port: int | None) -> None:
    handler = partial(Handler, directory=str(site))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise BuildError(f"Could not serve on port {port or USUAL_PORT}: {error.strerror}.") from error
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(prog="fogwalk", description="Build or serve How Machines Learn.")
    parser.add_argument("command", choices=["build", "serve"])
    parser.add_argument("--out", type=Path, default=Path("dist"), metavar="DIR", help="where to build (default: dist)")
    parser.add_argument("--port", type=int, help=f"serve: the port (default: {USUAL_PORT}, or any free one)")
    options = parser.parse_args()
    try:
        site = build(options.out)
        print(f"Built {site}, and beside it the single file and the SCORM package.", flush=True)
        if options.command == "serve":
            serve(site, options.port)
    except (BuildError, OSError, OverflowError) as error:
        sys.exit(str(error))
