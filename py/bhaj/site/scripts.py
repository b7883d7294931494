"""Gives each page a script with the elements that it uses, and the site one style sheet."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from bhaj.site.bundler import Bundle, bundle
from bhaj.site.paths import WEB, cache_folder

# In cascade order.
STYLES = ("tokens", "base", "controls", "layout", "prose", "blocks", "home", "print")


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


def bundle_styles(scripts: Iterable[Bundle], out: Path) -> Path:
    """The page styles, then the .css that lies beside any script in use."""
    beside = {source.with_suffix(".css") for script in scripts for source in own_sources(script)}
    *screen, printed = (WEB / "styles" / f"{name}.css" for name in STYLES)
    # Shared styles come before those of the elements that build on them.
    used = sorted(filter(Path.exists, beside), key=lambda p: (p.parent.name == "components", p))
    return bundle({"site": _entry("@import", [*screen, *used, printed], ".css")}, out)["site"].file


def _entry(keyword: str, paths: Iterable[Path], suffix: str) -> Path:
    # esbuild hashes paths into its file names, so an entry needs the same path in every build.
    source = "".join(f"{keyword} {json.dumps(p.as_posix(), ensure_ascii=False)};\n" for p in paths)
    path = cache_folder("entries") / (hashlib.sha256(source.encode()).hexdigest()[:16] + suffix)
    with FileLock(cache_folder("locks") / "entries"):
        if not path.exists():
            path.write_text(source, encoding="utf-8")
    return path
