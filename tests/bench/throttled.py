"""A loopback server behind a slow line. It gzips text and wasm, and sends no special headers."""

import gzip
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from bhaj.site.server import TYPES, Server

COMPRESSED = (".html", ".css", ".js", ".mjs", ".json", ".svg", ".wasm", ".py", ".webmanifest")
# Long ago, so that the browser trusts its cached copies without asking.
MODIFIED = "Mon, 01 Jan 2024 00:00:00 GMT"
SLICE_BYTES = 8192


@dataclass
class Line:
    """Every connection shares its bandwidth."""

    megabits: float
    latency: float  # seconds before each answer
    sent: int = 0

    def __post_init__(self):
        self._free_at = 0.0
        self._lock = threading.Lock()

    def carry(self, size):
        with self._lock:
            # A little credit makes up for a sleep that overran.
            start = max(self._free_at, time.monotonic() - 0.02)
            self._free_at = arrival = start + size * 8 / (self.megabits * 1e6)
            self.sent += size
        time.sleep(max(0, arrival - time.monotonic()))


@cache
def body_of(path):
    data = path.read_bytes()
    return gzip.compress(data, 6) if path.suffix in COMPRESSED else data


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        line = self.server.line
        time.sleep(line.latency)
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self.send_error(404)
        unchanged = self.headers["If-Modified-Since"] == MODIFIED
        self.send_response(304 if unchanged else 200)
        self.send_header("Last-Modified", MODIFIED)
        if unchanged:
            return self.end_headers()
        body = body_of(path)
        self.send_header("Content-Type", TYPES.get(path.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(body)))
        if path.suffix in COMPRESSED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), SLICE_BYTES):
            piece = body[start : start + SLICE_BYTES]
            line.carry(len(piece))
            self.wfile.write(piece)
        return None

    def log_message(self, *_):
        pass


@contextmanager
def serve(folder, line):
    for path in folder.rglob("*"):
        if path.is_file():
            body_of(path)
    with Server(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as server:
        server.line = line
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
