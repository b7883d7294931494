"""A list whose ticks are kept, under the ids of its items."""

from typing import Any

from bhaj.site.blocks import Block
from bhaj.site.blocks._items import require_items
from bhaj.site.page import Page
from bhaj.site.runtime import Reply


def context(block: Block, page: Page, replies: list[Reply]) -> dict[str, Any]:
    require_items(block, at_least=1, ids=True, details=False)
    return {}
