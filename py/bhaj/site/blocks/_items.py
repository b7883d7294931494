"""What the blocks that are lists ask of their items."""

from typing import Any

from bhaj.site.errors import BuildError


def require_items(block: Any, *, at_least: int, ids: bool, details: bool) -> None:
    def refuse(message: str, item: Any = block) -> BuildError:
        return BuildError(f"In {block.kind} {block.id}: {message}", item.place)

    if len(block.items) < at_least:
        raise refuse(f"expected a list of {at_least} or more items, got {len(block.items)}.")
    seen = set()
    for item in block.items:
        label = item.label.striptags()
        if ids and not item.id:
            raise refuse(f"“{label}” needs an id, as in `- (my-id) {label}`.", item)
        if item.id and item.id in seen:
            raise refuse(f"two items have the id ({item.id}).", item)
        if details and not item.detail.strip():
            raise refuse(f"“{label}” needs an explanation: an indented paragraph under it.", item)
        seen.add(item.id)
