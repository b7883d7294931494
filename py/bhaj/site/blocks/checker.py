"""`::: checker`: the page on which a reader's own code is checked. Its example is example.py."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from bhaj.activations import ACTIVATIONS
from bhaj.checks import TASKS
from bhaj.checks.page import survey
from bhaj.checks.tasks.conventions import CONVENTIONS
from bhaj.site.blocks import cell
from bhaj.site.errors import BuildError, Place
from bhaj.site.runtime import Call, Reply

if TYPE_CHECKING:
    from bhaj.site.blocks import Block
    from bhaj.site.page import Page

_EXAMPLE = "example.py"
# web/checker/requests.js runs the same line, by which the page knows the files that a check needs.
_PRELUDE = "import bhaj.checks.page"


def calls(block: Block, page: Page) -> list[Call]:
    """The two runs that checking the example takes."""
    code = page.read(_EXAMPLE, block.place)
    found = survey(code)
    task = next(f.task for f in found["functions"] if f.name == found["chosen"])
    choices = {"function": found["chosen"], "task": task, "options": {}}
    runs = [(_PRELUDE, "survey", {"code": code}), (found["program"], "check_pasted", choices)]
    return [cell.NAMES] + [
        Call(
            "bhaj.kernel:run",
            {"source": source, "then": f"bhaj.checks.page:{name}", "then_arguments": arguments},
            page.language,
            source=source,
        )
        for source, name, arguments in runs
    ]


def context(block: Block, page: Page, replies: list[Reply]) -> dict[str, Any]:
    names, *runs = replies
    path = page.folder / _EXAMPLE
    _, report = (cell.checked(reply, path)["result"] for reply in runs)
    if not report.get("findings"):
        raise BuildError("The checker finds no mistake in its own example.", Place(path))
    return {
        "names_url": cell.names_url(names, page),
        "data": {
            "example": page.read(_EXAMPLE).rstrip(),
            "tasks": TASKS,
            "activations": list(ACTIVATIONS),
            "conventions": CONVENTIONS,
        },
    }
