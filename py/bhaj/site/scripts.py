"""Gives each page the scripts and styles of the elements that it uses."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from filelock import FileLock

from bhaj.site.bundler import Bundle, bundle
from bhaj.site.paths import WEB, cache_folder

# In cascade order.
STYLES = ("tokens", "base", "controls", "layout", "prose", "blocks", "home", "offscreen")


def elements_in(html: str) -> frozenset[str]:
    tags = set(re.findall(r"<([a-z]+(?:-[a-z]+)+)[\s>]", html))
    return frozenset(tag for tag in tags if (WEB / "components" / f"{tag}.js").exists())


def bundle_scripts(pages: set[frozenset[str]], out: Path) -> dict[frozenset[str], Bundle]:
    """One bundle for each set of elements. What they share goes into common chunks."""
    entries = {
        tags: _entry("import", (WEB / "components" / f"{tag}.js" for tag in sorted(tags)), ".js")
        for tags in sorted(pages, key=sorted)
    }
    named = {path.stem: path for path in entries.values()}
    bundles = bundle(named, out, splitting=True, entryNames="page-[hash]")
    return {tags: bundles[path.stem] for tags, path in entries.items()}


def own_sources(script: Bundle) -> list[Path]:
    libraries = WEB / "node_modules"
    return [p for p in script.sources if p.is_relative_to(WEB) and not p.is_relative_to(libraries)]


def bundle_styles(
    pages: Mapping[frozenset[str], Bundle], out: Path
) -> dict[frozenset[str], list[Path]]:
    """For each page, the sheet that all share, and one of the .css files beside its own scripts."""
    entries = {"site": _entry("@import", (WEB / "styles" / f"{n}.css" for n in STYLES), ".css")}
    names = {}
    for tags, script in pages.items():
        beside = filter(Path.exists, (path.with_suffix(".css") for path in own_sources(script)))
        # Shared styles come before those of the elements that build on them.
        used = sorted(set(beside), key=lambda path: (path.parent.name == "components", path))
        entry = _entry("@import", [*used, WEB / "styles" / "print.css"], ".css")
        entries[entry.stem], names[tags] = entry, entry.stem
    sheets = bundle(entries, out, entryNames="style-[hash]")
    return {tags: [sheets["site"].file, sheets[name].file] for tags, name in names.items()}


def _entry(keyword: str, paths: Iterable[Path], suffix: str) -> Path:
    # esbuild hashes paths into its file names, so an entry needs the same path in every build.
    source = "".join(f"{keyword} {json.dumps(p.as_posix(), ensure_ascii=False)};\n" for p in paths)
    path = cache_folder("entries") / (hashlib.sha256(source.encode()).hexdigest()[:16] + suffix)
    with FileLock(cache_folder("locks") / "entries"):
        if not path.exists():
            path.write_text(source, encoding="utf-8")
    return path
