"""Recognises the errors that beginners meet most, and says what to do about each."""

import linecache
import re
import unicodedata

from bhaj.kernel.source import CELL_FILE
from bhaj.messages import InputError, text

USUAL_IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "plt": "import matplotlib.pyplot as plt",
    "bhaj": "import bhaj",
    "math": "import math",
    "scipy": "import scipy",
    "erf": "from scipy.special import erf",
}
PLAIN_FORMS = {"−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "÷": "/", "।": "."}

# The first rule that fits wins. A pattern's named groups fill in the message.
RULES: list[tuple[type[BaseException], str, str]] = [
    (TabError, "", "tabs"),
    (IndentationError, "expected an indented block", "indent_missing"),
    (IndentationError, "", "indent"),
    (SyntaxError, "expected ':'", "colon"),
    (SyntaxError, "'(?P<bracket>.)' was never closed", "unclosed"),
    (SyntaxError, "(unmatched|closing parenthesis) '(?P<bracket>.)'", "unopened"),
    (SyntaxError, "unterminated .*string", "string"),
    (SyntaxError, "Maybe you meant '=='|perhaps you meant \"==\"", "equals"),
    (SyntaxError, "forgot a comma", "comma"),
    (SyntaxError, "call to 'print'", "print"),
    (SyntaxError, "invalid decimal literal", "times"),
    (SyntaxError, "'return' outside function", "return"),
    (SyntaxError, "", "syntax"),
    (UnboundLocalError, "variable '(?P<name>.+?)'", "unbound"),
    (NameError, "name '(?P<name>.+?)'", "name"),
    (ModuleNotFoundError, r"named '(?P<name>(numpy|scipy|matplotlib|bhaj)\..+?)'", "import"),
    (ModuleNotFoundError, r"named '(?P<name>[^.']+)", "module"),
    (ImportError, "cannot import name '(?P<name>.+?)'", "import"),
    (AttributeError, "'NoneType' object", "none"),
    (AttributeError, "'list' object has no attribute '(shape|T|sum|max|mean|reshape)'", "list"),
    (AttributeError, "has no attribute '(?P<name>.+?)'", "attribute"),
    (TypeError, "NoneType", "none"),
    (TypeError, "'tuple' object is not callable", "shape_call"),
    (TypeError, "'(?P<kind>.+?)' object is not callable", "not_callable"),
    (TypeError, "'(?P<kind>.+?)' object is not (subscriptable|iterable)", "not_container"),
    (TypeError, r"for \^|bitwise_xor", "power"),
    (TypeError, "concatenate str|unsupported operand.*'str'|between instances.*'str'", "text"),
    (TypeError, "unsupported operand.*'list'|multiply sequence|unary -: 'list'", "list"),
    (TypeError, r"Cannot interpret '\d+' as a data type", "shape_tuple"),
    (TypeError, "Cannot cast ufunc", "cast"),
    (
        TypeError,
        "arrays can be converted to Python scalars|format string passed to numpy",
        "scalar",
    ),
    (TypeError, "cannot be interpreted as an integer|indices must be integers", "integer"),
    (TypeError, "required .*argument|positional arguments? but|unexpected keyword", "arguments"),
    (IndexError, r"axis (?P<axis>-?\d+) is out of bounds .* dimension (?P<axes>\d+)", "axis"),
    (IndexError, r"index (?P<index>-?\d+) is out of bounds .* size (?P<size>\d+)", "bounds"),
    (IndexError, "too many indices|invalid index to scalar", "indices"),
    (IndexError, "only integers|must be of integer", "integer"),
    (IndexError, "out of range", "index"),
    (KeyError, "(?P<key>.{1,80})", "key"),
    (ValueError, "truth value of an array", "truth"),
    (ValueError, r"reshape array of size (?P<size>\d+) into shape (?P<shape>.+)", "reshape"),
    (ValueError, "inhomogeneous shape", "ragged"),
    (ValueError, "values to unpack", "unpack"),
    (ValueError, "invalid literal for|could not convert string", "number"),
    (ValueError, "x and y must", "plot_lengths"),
    (ValueError, "does not have enough dimensions", "matmul_scalar"),
    (ValueError, "math domain error|expected a (positive|nonnegative) input", "domain"),
    (ValueError, "array is too big|Maximum allowed (dimension|size)", "memory"),
    (MemoryError, "", "memory"),
    (ZeroDivisionError, "", "zero"),
    (OverflowError, "too large to convert|out of bounds for", "integer_overflow"),
    (OverflowError, "", "overflow"),
    (RecursionError, "", "recursion"),
    (AssertionError, "", "assertion"),
    (EOFError, r"input\(\)", "input"),
    (FileNotFoundError, "", "file"),
    (SystemExit, "", "exit"),
]


def explain(error: BaseException, message: str, line: int | None) -> str:
    """What the error means, or nothing if its own message is all that is known."""
    if isinstance(error, InputError):
        return ""
    if isinstance(error, SyntaxError) and (found := _typing_slip(message, line)):
        return found
    if isinstance(error, NameError) and error.name in USUAL_IMPORTS:
        return text("error.not_imported", name=error.name, line=USUAL_IMPORTS[error.name])
    if isinstance(error, NameError) and re.search("[০-৯]", error.name or ""):
        return text("error.bangla_digits", digits=error.name, plain=_ascii_digits(str(error.name)))
    for kind, pattern, key in RULES:
        if isinstance(error, kind) and (match := re.search(pattern, message)):
            return text(f"error.{key}", **match.groupdict())
    return ""


def _typing_slip(message: str, line: int | None) -> str:
    """Characters that a Bangla keyboard, a word processor or a chat window puts into code."""
    written = linecache.getline(CELL_FILE, line or 0)
    if written.lstrip().startswith(("```", ">>>")):
        return text("error.pasted")
    code = re.search(r"invalid .*character .*U\+([0-9A-F]{4,6})", message)
    character = chr(int(code[1], 16)) if code else ""
    if re.match("[০-৯]", character) or "decimal literal" in message:
        code_only = re.sub(r"""".*?"|'.*?'|#.*""", "", written)
        if digits := re.search(r"[\d.]*[০-৯][\d.]*", code_only):
            return text("error.bangla_digits", digits=digits[0], plain=_ascii_digits(digits[0]))
    if not code:
        return ""
    if character in "‘’“”":
        return text("error.curly_quotes", character=character)
    if not character.isprintable():
        name = f"U+{code[1]} {unicodedata.name(character, '')}".strip()
        return text("error.invisible", name=name, column=written.find(character) + 1)
    if character in PLAIN_FORMS:
        return text("error.lookalike", character=character, plain=PLAIN_FORMS[character])
    return text("error.character", character=character)


def _ascii_digits(written: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), written)
