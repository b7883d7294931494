"""Sets up a Python environment in .venv, then hands over to bhaj.site. Try --help."""

# Written so that an old Python can still read it, and say what to install.
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "requirements-dev.txt"


def set_up(for_development: bool) -> None:
    """Install the pinned packages. Building the site takes far fewer than testing it."""
    import tomllib

    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    needed = tomllib.loads(project)["project"]["dependencies"]
    wanted = ["-r", str(PINS)] if for_development else ["-c", str(PINS), *needed]
    digest = hashlib.sha256(PINS.read_bytes()).hexdigest()[:16]
    stamp = ENVIRONMENT / ("bhaj-" + ("development" if for_development else "site"))
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up Python packages in .venv", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)]):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu, install python3-venv.")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", *wanted]):
        sys.exit("pip could not install the packages. Check the connection and try again.")
    stamp.write_text(digest)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Bhaj needs Python 3.11 or newer. Install it from https://www.python.org.")
    set_up(for_development=sys.argv[1:2] in (["test"], ["bench"]))
    command = [str(PYTHON), "-P", "-m", "bhaj.site", *sys.argv[1:]]
    environment = dict(os.environ, PYTHONPATH=str(ROOT / "py"))
    if os.name != "nt":
        os.execve(command[0], command, environment)  # so that signals reach the server itself
    return subprocess.call(command, env=environment)


if __name__ == "__main__":
    sys.exit(main())
