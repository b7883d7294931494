"""Explains arrays that do not fit together: both shapes, and the two sizes that disagree."""

import ast
import linecache
import re
import sys
from itertools import combinations, islice
from typing import Any

from bhaj.kernel.source import CELL_FILE
from bhaj.messages import text

Shape = tuple[int, ...]
Explained = tuple[str, dict[str, Any] | None]

_SHAPE = r"\([\d, ]*\)"


def explain_shapes(error: BaseException, message: str) -> Explained | None:
    if not isinstance(error, ValueError):
        return None
    if sizes := re.match(r"matmul: .*size (\d+) is different from (\d+)", message):
        rows, columns = map(int, sizes.groups())
        match _operand_shapes(error):
            case [(*_, last) as left, (_, *_) as right] if (last, _rows(right)) == (columns, rows):
                return _product(left, right)
        return text("error.matmul_sizes", columns=str(columns), rows=str(rows)), None
    shapes = [_read(shape) for shape in re.findall(_SHAPE, message.replace("->", " "))]
    if re.match(rf"shapes {_SHAPE} and {_SHAPE} not aligned", message):
        return _product(*shapes[:2])
    if "remapped shapes" in message:
        return None
    if re.match("could not broadcast input array|non-broadcastable output", message):
        given, target = shapes if message.startswith("could") else reversed(shapes)
        return text("error.assign_shape", given=given, target=target), None
    if re.match("operands could not be broadcast|shape mismatch: objects cannot", message):
        for left, right in combinations(shapes, 2):
            for axis in range(-1, -min(len(left), len(right)) - 1, -1):
                if left[axis] != right[axis] and 1 not in (left[axis], right[axis]):
                    advice = "keepdims" if right == left[:-1] or left == right[:-1] else None
                    return _clash("broadcast", left, axis, right, axis, advice)
    return None


def _product(left: Shape, right: Shape) -> Explained:
    advice = None
    if len(right) == 2 and left[-1] == right[1]:
        advice = "transpose"
    elif len(left) == 2 and left[0] == right[-1]:
        advice = "swap"
    return _clash("matmul", left, -1, right, -min(2, len(right)), advice)


def _clash(
    key: str, left: Shape, left_axis: int, right: Shape, right_axis: int, advice: str | None
) -> Explained:
    sizes = {"first": str(left[left_axis]), "second": str(right[right_axis])}
    sentences = [text(f"error.{key}", left=left, right=right, **sizes)]
    if advice:
        sentences.append(text(f"error.try_{advice}"))
    operands = [
        {"shape": left, "axis": left_axis % len(left)},
        {"shape": right, "axis": right_axis % len(right)},
    ]
    return " ".join(sentences), {"product": key == "matmul", "operands": operands}


def _rows(shape: Shape) -> int:
    return shape[-min(2, len(shape))]


def _read(shape: str) -> Shape:
    return tuple(map(int, re.findall(r"\d+", shape)))


def _operand_shapes(error: BaseException) -> list[Shape]:
    """NumPy's message for @ has no shapes, so the two operands are worked out once more."""
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    if step is None or step.tb_frame.f_code.co_filename != CELL_FILE:
        return []
    frame = step.tb_frame
    span = next(islice(frame.f_code.co_positions(), step.tb_lasti // 2, None))
    scope = frame.f_globals | dict(frame.f_locals)
    for node in ast.walk(ast.parse("".join(linecache.getlines(CELL_FILE)))):
        match node:
            case (
                ast.BinOp(left=left, right=right)
                | ast.AugAssign(target=left, value=right)
                | ast.Call(args=[left, right])
            ) if span == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset):
                try:
                    operands = [eval(f"({ast.unparse(side)})", scope) for side in (left, right)]
                    return [sys.modules["numpy"].shape(operand) for operand in operands]
                except Exception:  # The sizes in NumPy's message are still worth explaining.
                    return []
    return []
