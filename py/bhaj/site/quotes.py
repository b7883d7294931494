"""Numbers that prose takes from code: @{cell.variable[0]:.3f}."""

from collections.abc import Callable
from string import Formatter

from bhaj.messages import ProseFormatter
from bhaj.site.blocks.cell import checked, run_call
from bhaj.site.errors import BuildError, Place
from bhaj.site.page import Page
from bhaj.site.runtime import Call, Reply


def call_for(quote: str, page: Page, place: Place) -> Call:
    return run_call(page.read(f"{quote.partition('.')[0]}.py", place), page.language)


def value_of(
    quote: str, page: Page, place: Place, answer: Callable[[Call], Reply], *, in_prose: bool
) -> str:
    program, _, field = quote.partition(".")
    values = checked(answer(call_for(quote, page, place)), page.folder / f"{program}.py")["values"]
    formatter = ProseFormatter(page.language) if in_prose else Formatter()
    try:
        return formatter.vformat(f"{{{field}}}", (), values)
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        known = ", ".join(values)
        raise BuildError(
            f"Cannot quote @{{{quote}}}: {error!r}. {program}.py defines {known}.", place
        ) from None
