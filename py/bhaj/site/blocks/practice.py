"""Endless problems of one kind. The first is written into the page."""

from typing import Any
from zlib import crc32

from markupsafe import Markup

from bhaj import practice
from bhaj.site.blocks import Block
from bhaj.site.errors import BuildError
from bhaj.site.page import Page
from bhaj.site.runtime import Call, Reply


def calls(block: Block, page: Page) -> list[Call]:
    kind = block.options.get("kind")
    if kind not in practice.KINDS:
        kinds = ", ".join(f"kind={name}" for name in practice.KINDS)
        raise BuildError(f"A practice block needs one of {kinds}.", block.place)
    problem = {"kind": kind, "seed": crc32(block.id.encode())}
    return [
        Call("bhaj.practice:pose", problem, page.language, "demos"),
        # Run only so that what marking needs is among the files that load first.
        Call("bhaj.practice:mark", {**problem, "givens": "", "answer": 0}, page.language, "demos"),
    ]


def context(block: Block, page: Page, replies: list[Reply]) -> dict[str, Any]:
    problem = replies[0].value
    return {"problem": problem, "key": Markup("<pre>{}</pre>").format(problem["working"])}
