"""A small server for the built site."""

import errno
import os
import sys
import traceback
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bhaj.site.errors import BuildError

# Stated here because `mimetypes` follows the system, and Windows may call .js plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".ipynb": "application/x-ipynb+json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".xz": "application/x-xz",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
}


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = TYPES

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        is_hashed = code < 400 and self.path.startswith(("/assets/", "/runtime/"))
        self.send_header(
            "Cache-Control", "max-age=31536000, immutable" if is_hashed else "no-cache"
        )

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a class opens the page at the same moment
    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reader left mid-download.
            traceback.print_exc()


def make_server(folder: Path, port: int, host: str = "127.0.0.1") -> Server:
    try:
        return Server((host, port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BuildError(f"Port {port} is in use. Try --port {port + 1}.") from None
        raise BuildError(f"Cannot serve on {host}, port {port}: {error}") from None
