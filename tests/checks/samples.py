"""Reads corpus/*.txt: functions named f, each under "### task: codes it must get | options".

This file runs in Pyodide too, so it stands alone.
"""

import math
import re

import numpy as np
from scipy import special

import bhaj

HEADING = re.compile(r"^### (\w+):? ?([^|\n]*)\|?(.*)\n", re.MULTILINE)


def parse(corpus):
    """(task, codes, options, source) for each sample."""
    fields = HEADING.split(corpus)[1:]
    return [
        (task, sorted(codes.split()), dict(o.split("=") for o in options.split()), source)
        for task, codes, options, source in zip(*[iter(fields)] * 4, strict=True)
    ]


def judge(task, options, source):
    namespace = {"np": np, "math": math, "special": special, "bhaj": bhaj}
    exec(source, namespace)
    typed = {key: float(value) if key == "alpha" else value for key, value in options.items()}
    return bhaj.check(task, namespace["f"], **typed)


def verdicts(corpus):
    """The codes that each sample gets."""
    reports = [judge(task, options, source) for task, _, options, source in parse(corpus)]
    return [sorted(found.code for found in report.findings) for report in reports]
