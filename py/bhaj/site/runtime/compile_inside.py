"""Runs inside Pyodide, whose bytecode the host's Python cannot make."""

import py_compile
import sysconfig
import warnings
from pathlib import Path


def compile_module(path: str) -> None:
    """Compile /tmp/in to /tmp/out as the module at `path`. A syntax error leaves /tmp/out empty."""
    Path("/tmp/out").write_bytes(b"")
    warnings.simplefilter("ignore")
    py_compile.compile(
        "/tmp/in",
        "/tmp/out",
        dfile=f"{sysconfig.get_path('stdlib')}/{path}",
        # Python then trusts the bytecode without opening the source, which would download it.
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        quiet=2,
    )
