"""`::: experiment name=NAME`: a button for each trial of one of the lab's guided experiments."""

from typing import Any

from bhaj.lab.experiments import EXPERIMENTS
from bhaj.site.errors import BuildError
from bhaj.site.runtime import Reply


def context(block: Any, page: Any, replies: list[Reply]) -> dict[str, object]:
    name = block.options.get("name")
    if name not in EXPERIMENTS:
        raise BuildError(f"name= must be one of: {', '.join(EXPERIMENTS)}.", block.place)
    if [item.id for item in block.items] != list(EXPERIMENTS[name]):
        trials = ", ".join(EXPERIMENTS[name])
        raise BuildError(f"The experiment {name} needs these items: {trials}.", block.place)
    return {"experiment": name}
