"""The licences of what out/runtime holds."""

import re
from pathlib import Path

from bhaj.site.runtime import files, wheels

_LICENCE = re.compile(r"(LICEN[CS]E|COPYING)[^/]*$")


def licences() -> dict[str, str]:
    """Name to full text, for Pyodide, the C libraries linked into it, and each wheel."""
    folder = Path(__file__).with_name("licence_texts")
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.txt"))}
    everything = files.third_party()
    for wheel in wheels.needed_wheels():
        name, version = wheel.file_name.split("-")[:2]
        homes = (f"{files.SITE}{name}-{version}.dist-info/", f"{files.SITE}{name}/")
        texts[f"{wheel.name} {version}"] = "\n\n".join(
            f"{path.removeprefix(files.SITE)}\n\n{Path(file.stored).read_text(encoding='utf-8')}"
            for path, file in everything.items()
            if path.startswith(homes) and _LICENCE.search(path)
        )
    return texts
