"""Text to be copied whole."""

from typing import Any

from bhaj.site.blocks import Block
from bhaj.site.errors import BuildError
from bhaj.site.page import Page
from bhaj.site.runtime import Reply


def context(block: Block, page: Page, replies: list[Reply]) -> dict[str, Any]:
    if not block.code:
        raise BuildError("A prompt needs its text in a fenced block (```).", block.place)
    return {}
