"""Python source as HTML, in the few colours that the editor uses too."""

from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Token, is_token_subtype

_STYLES = [
    (Token.Comment, "comment"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.String, "string"),
    (Token.Number, "number"),
    (Token.Name.Function, "name"),
    (Token.Name.Class, "name"),
]


def highlight(source: str) -> Markup:
    pieces = []
    for kind, text in PythonLexer(stripnl=False, ensurenl=False).get_tokens(source):
        style = next((name for family, name in _STYLES if is_token_subtype(kind, family)), None)
        pieces.append(f'<span class="tok-{style}">{escape(text)}</span>' if style else escape(text))
    return Markup("".join(pieces))
