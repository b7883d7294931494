"""A look at the reader's table before it is used: its first rows, and what the columns give."""

from typing import Any

from bhaj.lab.data import cells_of, table_data
from bhaj.lab.settings import MAX_CLASSES
from bhaj.lab.work import read_table_choice
from bhaj.messages import InputError, text
from bhaj.points import read_points

_ROWS_SHOWN = 5
_LONGEST_CELL = 40


def preview(
    source: str, inputs: list[int] | None = None, label: int | None = None, regression: bool = False
) -> dict[str, Any]:
    """The table's outline, and what these columns give: what was `found`, or the `problem`."""
    outline = _outline(source)
    names = outline["names"]
    label = len(names) - 1 if label is None else label
    try:
        if inputs is None:
            inputs = list(read_points(cells_of(source), None, label, regression).inputs)
        choice = {"inputs": inputs, "label": label, "regression": regression}
        choice["axes"] = [names[column] for column in inputs]
        data = table_data(read_table_choice(choice | {"text": source}))
    except InputError as error:
        numeric = [i for i, yes in enumerate(outline["numeric"]) if yes and i != label]
        inputs = inputs or [*numeric, *(i for i in range(len(names)) if i not in numeric), 0][:2]
        choice = {"inputs": inputs, "label": label, "regression": regression}
        return outline | {"choice": choice, "problem": str(error)}
    classes = ", ".join(name[:_LONGEST_CELL] for name in data.classes[:MAX_CLASSES])
    key = "lab.found_values" if regression else "lab.found_classes"
    return outline | {"choice": choice, "found": text(key, count=len(data.X), classes=classes)}


def _outline(source: str) -> dict[str, Any]:
    table = cells_of(source)
    header = table.header or [""] * len(table.numeric)
    return {
        "names": [
            name[:_LONGEST_CELL] or text("lab.column", number=number)
            for number, name in enumerate(header, 1)
        ],
        "numeric": list(table.numeric),
        "rows": [[cell[:_LONGEST_CELL] for cell in row] for row in table.rows[:_ROWS_SHOWN]],
        "count": len(table.rows),
        "skipped": list(table.skipped[:20]),
    }
