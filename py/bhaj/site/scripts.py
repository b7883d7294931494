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
# Large figures, whose scripts need not come before the lesson can be read and stepped through.
LATE_ELEMENTS = ("activation-explorer", "region-explorer")


def elements_in(html: str) -> frozenset[str]:
    tags = set(re.findall(r"<([a-z]+(?:-[a-z]+)+)[\s>]", html))
    return frozenset(tag for tag in tags if (WEB / "components" / f"{tag}.js").exists())


def bundle_scripts(pages: set[frozenset[str]], out: Path) -> dict[frozenset[str], Bundle]:
    """One bundle for each set of elements. What they share goes into common chunks."""
    entries = {
        tags: _entry("".join(map(_loader, sorted(tags))), ".js")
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
    entries = {"site": _sheet(WEB / "styles" / f"{name}.css" for name in STYLES)}
    names = {}
    for tags, script in pages.items():
        beside = filter(Path.exists, (path.with_suffix(".css") for path in own_sources(script)))
        # Shared styles come before those of the elements that build on them.
        used = sorted(set(beside), key=lambda path: (path.parent.name == "components", path))
        entry = _sheet([*used, WEB / "styles" / "print.css"])
        entries[entry.stem], names[tags] = entry, entry.stem
    sheets = bundle(entries, out, entryNames="style-[hash]")
    return {tags: [sheets["site"].file, sheets[name].file] for tags, name in names.items()}


def _loader(tag: str) -> str:
    module = _quoted(WEB / "components" / f"{tag}.js")
    if tag not in LATE_ELEMENTS:
        return f"import {module};\n"
    name = tag.replace("-", "_")
    return (
        f"import {{ waking as {name} }} from {_quoted(WEB / 'demo' / 'waking.js')};\n"
        f"{name}(document.querySelector('{tag}')).then(() => import({module}));\n"
    )


def _quoted(path: Path) -> str:
    return json.dumps(path.as_posix(), ensure_ascii=False)


def _sheet(paths: Iterable[Path]) -> Path:
    return _entry("".join(f"@import {_quoted(path)};\n" for path in paths), ".css")


def _entry(source: str, suffix: str) -> Path:
    # esbuild hashes paths into its file names, so an entry needs the same path in every build.
    path = cache_folder("entries") / (hashlib.sha256(source.encode()).hexdigest()[:16] + suffix)
    with FileLock(cache_folder("locks") / "entries"):
        if not path.exists():
            path.write_text(source, encoding="utf-8")
    return path
