"""Finds Node, installs the pinned packages, and runs their programs."""

import hashlib
import shutil
import subprocess
from functools import cache
from pathlib import Path

from filelock import FileLock

from bhaj.site.errors import BuildError
from bhaj.site.paths import IS_CHECKOUT, WEB, cache_folder

OLDEST_NODE = 20


@cache
def executable() -> str:
    advice = f"Install Node {OLDEST_NODE} or newer, with npm, from https://nodejs.org."
    node = shutil.which("node")
    if node is None or shutil.which("npm") is None:
        raise BuildError(f"Building the site needs Node and npm. {advice}")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node {version} is too old. {advice}")
    return node


@cache
def modules() -> Path:
    """The node_modules folder, installed from the lock file if it is missing or out of date."""
    executable()
    digest = hashlib.sha256((WEB / "package-lock.json").read_bytes()).hexdigest()[:16]
    # An installed package may be read-only, so its modules go to the cache.
    home = WEB if IS_CHECKOUT else cache_folder(f"node/{digest}")
    stamp = home / "node_modules" / ".bhaj-lock"
    with FileLock(cache_folder("locks") / "npm"):
        if not (stamp.exists() and stamp.read_text() == digest):
            _install(home)
            stamp.write_text(digest)
    return stamp.parent


def _install(home: Path) -> None:
    print("Installing the JavaScript packages", flush=True)
    command = [str(shutil.which("npm")), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
    if not IS_CHECKOUT:
        command.append("--omit=dev")
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(WEB / name, home / name)
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"npm could not install the JavaScript packages:\n{done.stderr}")
