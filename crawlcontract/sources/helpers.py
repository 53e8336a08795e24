"""The expressions of template languages, such as `{{ page.url }}`, as far as they matter to an address."""

import re
from typing import NamedTuple

from crawlcontract.model.places import Span

EXPRESSION = re.compile(
    r"\{\{[^\n]{0,300}?\}\}|\{%[^\n]{0,300}?%\}|<%[^\n]{0,300}?%>|<\?[^\n]{0,300}?\?>|\$\{[^{}\n]{0,300}\}"
)
FILLER = "\x7f"
_QUOTED = re.compile(r"""(["'])(?:(?!\1)[^%]|%[0-9A-F]{2})+\1""")  # with no placeholder of a format
_NAMES_A_FILE = re.compile(r"\{%-?\s*(?:link|post_url)\s+([^\s%{]+)")
_MAKES_A_URL = re.compile(r"url|ref|static|asset|path|link|prepend", re.I)
_NAMES_THE_BASE = re.compile(r"base|site\.|root|prefix|origin|domain|lang|locale", re.I)


class Parts(NamedTuple):
    literals: list[str]  # what is written out. A computed part lies between each two
    has_base: bool  # a helper may put the site's base in front
    pieces: list[Span]  # where the text of the last literal stands, inside and after the helpers


def filled(text: str) -> str:
    """The text at the same length, with each expression as one word."""
    return EXPRESSION.sub(lambda match: FILLER * len(match[0]), text)


def parts_of(address: str) -> Parts:
    literals, has_base, pieces, position = [""], False, list[Span](), 0
    for match in EXPRESSION.finditer(address):
        literals[-1] += address[position : match.start()]
        pieces.append(Span(position, match.start()))
        position, argument = match.end(), _argument(match[0])
        if literals == [""] and (argument or _NAMES_THE_BASE.search(match[0])):
            has_base, pieces = True, []
        elif not argument:
            literals, pieces = [*literals, ""], []
        if argument:
            text = match[0][slice(*argument)]
            literals[-1] += f"{text}.md" if _NAMES_A_FILE.match(match[0]) and "." not in text else text
            pieces.append(Span(match.start() + argument.start, match.start() + argument.end))
    literals[-1] += address[position:]
    return Parts(literals, has_base, [*pieces, Span(position, len(address))])


def _argument(expression: str) -> Span | None:
    """The address that a helper is given, as in `{{ "/a/" | relative_url }}` or `{% link a.md %}`."""
    if named := _NAMES_A_FILE.match(expression):
        return Span(*named.span(1))
    quoted, code = list(_QUOTED.finditer(expression)), _QUOTED.sub("", expression)
    is_plain = len(quoted) == 1 and not re.search(r"append|[~+]|default|printf?|replace", code)
    if is_plain and _MAKES_A_URL.search(code):
        return Span(quoted[0].start() + 1, quoted[0].end() - 1)
    return None
