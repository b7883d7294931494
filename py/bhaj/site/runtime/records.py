"""Remembers what each call returned and what it read, so that it need not run again."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bhaj.site.paths import cache_folder
from bhaj.site.runtime.cache import digest, keep, write_atomically
from bhaj.site.runtime.files import File, source_path

_VERSIONS_KEPT = 16
# An import statement, or a use of one of NumPy's submodules, which load on first use.
_LIBRARY_USE = re.compile(rb"^\s*(?:import|from) +(?!bhaj)(\w[\w.]*)|\b(np\.\w+)\.", re.MULTILINE)


@dataclass(frozen=True)
class Record:
    reply: str  # the names of two JSON blobs
    trace: str
    read: list[str]  # the package's own files that the reply may depend on
    contents: str  # a hash of those files
    libraries: str  # a hash of what they take from other libraries


class Records:
    """The records that hold for one state of the package's own files."""

    def __init__(self, own: Mapping[str, File]) -> None:
        self._sources = {path: file for path, file in own.items() if source_path(path) == path}
        self._uses = {path: _library_uses(file) for path, file in self._sources.items()}
        self._listings: dict[str, set[str]] = {}
        for path in self._sources:
            while path:
                path, _, name = path.rpartition("/")
                self._listings.setdefault(path, set()).add(name)

    def current(self, key: str) -> Record | None:
        """A record whose reply is still right."""
        return next((r for r in self._all(key) if r.contents == self._contents(r.read)), None)

    def same_libraries(self, key: str) -> Record | None:
        """A record whose reply may be out of date, but whose trace will still do."""
        return next((r for r in self._all(key) if r.libraries == self._libraries(r.read)), None)

    def add(self, key: str, reply: object, trace: object, touched: Iterable[str]) -> Record:
        read = sorted({source_path(path) for path in touched} & self._sources.keys())
        reply_name, trace_name = (keep(json.dumps(part).encode()).name for part in (reply, trace))
        record = Record(reply_name, trace_name, read, self._contents(read), self._libraries(read))
        kept = [asdict(one) for one in [record, *self._all(key)][:_VERSIONS_KEPT]]
        write_atomically(cache_folder("calls") / key, json.dumps(kept).encode())
        return record

    def _all(self, key: str) -> list[Record]:
        path = cache_folder("calls") / key
        return [Record(**one) for one in json.loads(path.read_bytes())] if path.exists() else []

    def _contents(self, read: list[str]) -> str:
        # A new file beside one that was read may matter too: code lists folders.
        folders = sorted({path.rpartition("/")[0] for path in read})
        stored = [self._sources[path].stored for path in read if path in self._sources]
        return digest([stored, [sorted(self._listings.get(folder, ())) for folder in folders]])

    def _libraries(self, read: list[str]) -> str:
        return digest(sorted({use for path in read for use in self._uses.get(path, ())}))


def _library_uses(file: File) -> set[str]:
    return {b"".join(use).decode() for use in _LIBRARY_USE.findall(Path(file.stored).read_bytes())}


def load(name: str) -> Any:
    return json.loads((cache_folder("blobs") / name).read_bytes())
