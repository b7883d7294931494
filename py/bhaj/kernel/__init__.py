"""Runs a reader's code: its output, figures and arrays, and its errors explained."""

from bhaj.kernel.runner import run
from bhaj.kernel.source import CELL_FILE

__all__ = ["CELL_FILE", "run"]
