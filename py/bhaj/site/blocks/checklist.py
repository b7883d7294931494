"""A list whose ticks are kept, under the ids of its items."""

from typing import Any

from bhaj.site.blocks._items import require_items


def context(block: Any, page: Any, replies: Any) -> dict[str, Any]:
    require_items(block, at_least=1, ids=True, details=False)
    return {}
