"""Glossary terms: a lesson's own, over those that the course shares."""

import re
from dataclasses import dataclass
from pathlib import Path

from bhaj.site.errors import BuildError, Place
from bhaj.site.sources import place_of, read_toml


@dataclass(frozen=True)
class Term:
    id: str
    name: str
    text: str  # Markdown
    place: Place


def read_glossary(folders: list[Path], language: str) -> dict[str, Term]:
    terms = {}
    for path in (folder / "glossary.toml" for folder in folders):
        for key, entry in read_toml(path).items() if path.exists() else ():
            place = place_of(path, f"[{key}]")
            if not re.fullmatch(r"[a-zA-Z][\w-]*", key, re.ASCII):
                raise BuildError("Give this term a Latin id, and mark it as [[id|words]].", place)
            match entry.get(language) if isinstance(entry, dict) else None:
                case {"term": str(name), "text": str(text)}:
                    terms[key] = Term(key, name, text, place)
                case _:
                    raise BuildError(f"[{key}] needs {language}.term and {language}.text.", place)
    return terms
