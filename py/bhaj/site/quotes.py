"""Numbers that prose takes from code: @{cell.variable[0]:.3f}."""

from collections.abc import Callable
from string import Formatter
from typing import Any

from bhaj.messages import ProseFormatter
from bhaj.site.errors import BuildError, Place
from bhaj.site.page import Page
from bhaj.site.runtime import Call, Reply


def call_for(quote: str, page: Page, place: Place) -> Call:
    source = page.read(f"{quote.partition('.')[0]}.py", place)
    return Call("bhaj.kernel:run", {"source": source, "capture": True}, source=source)


def value_of(
    quote: str, page: Page, place: Place, answer: Callable[[Call], Reply], *, in_prose: bool
) -> str:
    program, _, field = quote.partition(".")
    reply = answer(call_for(quote, page, place))
    if reply.error or reply.value["error"]:
        error: dict[str, Any] = {"traceback": reply.error} if reply.error else reply.value["error"]
        failed_at = Place(page.folder / f"{program}.py", error.get("line") or 1)
        raise BuildError(f"This code fails:\n{error['traceback']}", failed_at)
    formatter = ProseFormatter(page.language) if in_prose else Formatter()
    try:
        return formatter.vformat(f"{{{field}}}", (), reply.value["values"])
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        known = ", ".join(reply.value["values"])
        raise BuildError(
            f"Cannot quote @{{{quote}}}: {error!r}. {program}.py defines {known}.", place
        ) from None
