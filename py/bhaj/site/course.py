"""A course: its lessons and other pages, in each language."""

import re
from dataclasses import dataclass
from pathlib import Path

from bhaj.messages import LANGUAGES
from bhaj.site.errors import BuildError, Place
from bhaj.site.page import HOME, Page, read_page
from bhaj.site.paths import WEB
from bhaj.site.sources import place_of, read_toml
from bhaj.site.syntax import ID

OWN_LESSONS = WEB / "lessons"


@dataclass(frozen=True)
class Course:
    id: str  # readers' work is stored under it
    pages: list[Page]
    report_url: str | None

    def find(self, page_id: str, language: str) -> Page | None:
        return next((p for p in self.pages if (p.id, p.language) == (page_id, language)), None)

    def lessons(self, language: str) -> list[Page]:
        """In teaching order. A lesson that `language` lacks comes in the language that it has."""
        lessons = sorted((p for p in self.pages if p.is_lesson), key=lambda p: (p.order, p.id))
        return list({p.id: self.find(p.id, language) or p for p in lessons}.values())

    def tools(self, language: str) -> list[Page]:
        others = [p for p in self.pages if not p.is_lesson and p.id != HOME]
        return [p for p in others if p.language == language]


def read_course(folder: Path = OWN_LESSONS, report_url: str | None = None) -> Course:
    if not folder.is_dir():
        raise BuildError(f"There is no folder {folder}.")
    lessons = _page_folders(folder)
    home = lessons.pop(HOME, None)
    if not lessons:
        raise BuildError(f"{folder} has no lesson: a lesson is a folder with bn.md or en.md in it.")
    others = _page_folders(WEB / "pages")
    plain_home = others.pop("plain-home")
    # The lab, the checker and our home page all link to our lessons.
    if not _page_folders(OWN_LESSONS).keys() <= lessons.keys():
        others = {HOME: plain_home}
    if home:
        others[HOME] = home | {k: v for k, v in others[HOME].items() if k not in home}

    pages = []
    for name, files in (others | lessons).items():
        for path in files.values():
            # A course's shared glossary need not cover a language that only the home page has.
            glossaries = [folder, path.parent] if name != HOME else [path.parent]
            pages.append(read_page(path, glossaries, is_lesson=name in lessons))
            pages[-1].id = name
    settings = _read_settings(folder / "course.toml")
    report_url = report_url or settings.get("report_url")
    if report_url and not report_url.startswith(("https://", "http://", "mailto:")):
        raise BuildError(f"The report address must start with https: or mailto:, not {report_url}")
    return Course(settings.get("id", folder.resolve().name), pages, report_url)


def _page_folders(parent: Path) -> dict[str, dict[str, Path]]:
    """{folder name: {language: its Markdown file}}"""
    found = {}
    for folder in sorted(parent.glob("[!._]*/")):
        files = {code: path for code in LANGUAGES if (path := folder / f"{code}.md").exists()}
        if not files and (stray := next(folder.glob("*.md"), None)):
            raise BuildError("A lesson's text must be named bn.md or en.md.", Place(stray))
        if files and not re.fullmatch(ID, folder.name):
            raise BuildError(f"Name {folder} with small Latin letters, digits and hyphens only.")
        if files and folder.name in ("assets", "runtime"):
            raise BuildError(f"Rename {folder}: hosts cache a folder of that name for good.")
        if files:
            found[folder.name] = files
    return found


def _read_settings(path: Path) -> dict[str, str]:
    settings = read_toml(path) if path.exists() else {}
    for key, value in settings.items():
        if key not in ("id", "report_url") or not isinstance(value, str):
            raise BuildError(
                "The settings are `id` and `report_url`, as text.", place_of(path, key)
            )
    return settings
