"""Runs the lessons' figures on the host."""

from tests.figures import *  # noqa: F403
