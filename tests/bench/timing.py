"""Timing a Python call, and writing the result."""

import math
import timeit


def seconds(call):
    """The best of several runs, each long enough for the clock. Slow calls get fewer."""
    once = timeit.timeit(call, number=1)
    number = math.ceil(0.01 / once)
    return min(timeit.repeat(call, number=number, repeat=9 if once < 0.1 else 2)) / number


def duration(time):
    unit, size = ("s", 1) if time >= 1 else ("ms", 1e-3) if time >= 1e-3 else ("µs", 1e-6)
    return f"{time / size:.{0 if time >= 100 * size else 1}f} {unit}"


def ratio(theirs, ours):
    return f"{theirs / ours:,.{0 if theirs >= 10 * ours else 1}f}×"
