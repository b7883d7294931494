"""The part of a pasted program that one function needs. Its demo or training loop is not run."""

import ast
import symtable
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec

from bhaj.checks.cleaning import parse

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_EVERYTHING = "*"  # What `from module import *` may bind, and so what every function needs.


def program_for(code: str, name: str) -> str:
    """`code` with every top-level statement that `name` does not depend on left blank."""
    lines = code.split("\n")
    binders: dict[str, list[range]] = defaultdict(list)
    for statement in parse(code).body:
        parts = [statement, *getattr(statement, "decorator_list", [])]
        span = range(min(part.lineno for part in parts) - 1, statement.end_lineno or 0)
        for bound in set(_bound_names(statement)):
            binders[bound].append(span)

    kept = [""] * len(lines)
    seen: set[range] = set()
    wanted = [name, _EVERYTHING]
    while wanted:
        for span in binders.pop(wanted.pop(), []):
            if span not in seen:
                seen.add(span)
                kept[span.start : span.stop] = lines[span.start : span.stop]
                wanted += _global_names("\n".join(lines[span.start : span.stop]))
    return "\n".join(kept)


def missing_import(program: str) -> tuple[str, int] | None:
    """The first module that is not to be had, and its line. One inside `try` is allowed for."""
    pending: list[ast.AST] = [parse(program)]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            for name in [module] if module else [alias.name for alias in node.names]:
                if find_spec(package := name.partition(".")[0]) is None:
                    return package, node.lineno
        elif not isinstance(node, ast.Try):
            pending += reversed(list(ast.iter_child_nodes(node)))
    return None


def _bound_names(statement: ast.stmt) -> Iterator[str]:
    """The global names that a statement sets, or whose value it changes."""
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, _DEFINITIONS):
            yield node.name
            continue
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            yield _EVERYTHING
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield _root_name(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            method = getattr(node.value.func, "attr", "")
            if method in ("append", "extend", "update", "insert", "add"):
                yield _root_name(node.value.func)
        if not isinstance(node, ast.comprehension):
            pending += ast.iter_child_nodes(node)


def _root_name(node: ast.AST) -> str:
    """`table` in `table["relu"].slope`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")


def _global_names(source: str) -> Iterator[str]:
    """The globals that the source reads. A parameter X is not the demo's X."""
    try:
        tables = [symtable.symtable(source, "<pasted>", "exec")]
    except (
        SyntaxError,
        RecursionError,
    ):  # Such as `return` outside a function: running it will say so.
        return
    while tables:
        table = tables.pop()
        tables += table.get_children()
        yield from (
            s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()
        )
