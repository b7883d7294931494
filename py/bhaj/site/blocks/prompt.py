"""Text to be copied whole."""

from typing import Any

from bhaj.site.errors import BuildError


def context(block: Any, page: Any, replies: Any) -> dict[str, Any]:
    if not block.code:
        raise BuildError("A prompt needs its text in a fenced block (```).", block.place)
    return {}
