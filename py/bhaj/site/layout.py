"""Puts articles into whole pages, with their scripts, styles, fonts and strings."""

from pathlib import Path
from typing import Any

from markupsafe import Markup

from bhaj.messages import LANGUAGES
from bhaj.site import fonts, scripts, strings
from bhaj.site.article import Article
from bhaj.site.course import Course
from bhaj.site.page import HOME, asset_path
from bhaj.site.paths import WEB
from bhaj.site.templates import templates


def write(out: Path, path: str, content: str | bytes) -> str:
    (out / path).parent.mkdir(parents=True, exist_ok=True)
    (out / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def write_pages(
    out: Path, course: Course, bodies: dict[Article, Markup], runtime: dict[str, Any]
) -> None:
    elements = {article: scripts.elements_in(body) for article, body in bodies.items()}
    bundles = scripts.bundle_scripts(set(elements.values()), out / "assets")
    styles = scripts.bundle_styles(bundles.values(), out / "assets").relative_to(out).as_posix()

    def asset(data: bytes, suffix: str = "css") -> str:
        return write(out, asset_path(data, suffix), data)

    entrance = Markup(templates("en").get_template("entrance.html").render(say=strings.translate))
    english = entrance + "".join(body for a, body in bodies.items() if a.page.language == "en")
    text_fonts = {"bn": asset(fonts.bangla()), "en": asset(fonts.bangla_sample(english))}
    formula_font = asset(fonts.mathematics("".join(bodies.values())))
    common = [styles, asset(fonts.latin())]
    icon = asset((WEB / "icon.svg").read_bytes(), "svg")

    def document(path: str, language: str, body: Markup, **head: object) -> None:
        sheets = [*common, text_fonts[language], *[formula_font] * ("<math" in body)]
        root = "../" * path.count("/")
        template = templates(language).get_template("document.html")
        html = template.render(
            head, language=language, root=root, body=body, sheets=sheets, icon=icon
        )
        write(out, path, html)

    document(
        "index.html", "en", entrance, title="Bhaj", summary=strings.translate("en", "site.tagline")
    )
    for article, body in bodies.items():
        page, script = article.page, bundles[elements[article]]
        data = {
            "id": page.id,
            "language": page.language,
            "course": course.id,
            "root": page.root,
            "lessons": [
                {"id": lesson.id, "title": lesson.title, "url": page.root + lesson.url}
                for lesson in course.lessons(page.language)
            ],
            "runtime": runtime,
            "strings": strings.for_scripts(page.language, scripts.own_sources(script)),
        }
        modules = [path.relative_to(out).as_posix() for path in (script.file, *script.imports)]
        head = {"title": page.title, "summary": page.summary}
        document(f"{page.url}index.html", page.language, body, data=data, modules=modules, **head)
        if article.questions:
            sheet = render("questions.html", article)
            document(f"{page.url}questions.html", page.language, sheet, **head)
        for path, content in page.assets.items():
            write(out, path, content)


def render(name: str, article: Article) -> Markup:
    page, course = article.page, article.course
    other = next(language for language in LANGUAGES if language != page.language)
    translation = course.find(page.id, other) or course.find(HOME, other)
    template = templates(page.language).get_template(name)
    return Markup(
        template.render(article=article, page=page, course=course, translation=translation)
    )
