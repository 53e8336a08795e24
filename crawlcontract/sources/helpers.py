"""The expressions of template languages, such as `{{ page.url }}`, as far as they matter to an address."""

import re
from typing import NamedTuple

EXPRESSION = re.compile(
    r"\{\{[^\n]{0,300}?\}\}|\{%[^\n]{0,300}?%\}|<%[^\n]{0,300}?%>|<\?[^\n]{0,300}?\?>|\$\{[^{}\n]{0,300}\}"
)
FILLER = "\x7f"
_QUOTED = re.compile(r""""([^"%]+)"|'([^'%]+)'""")
_NAMES_A_FILE = re.compile(r"\{%-?\s*(?:link|post_url)\s+([^\s%{]+)")
_MAKES_A_URL = re.compile(r"url|ref|static|asset|path|link|prepend", re.I)
_NAMES_THE_BASE = re.compile(r"base|site\.|root|prefix|origin|domain|lang|locale", re.I)


class Parts(NamedTuple):
    literals: list[str]  # what is written out. A computed part lies between each two
    has_base: bool  # a helper may put the site's base in front


def filled(text: str) -> str:
    """The text at the same length, with each expression as one word."""
    return EXPRESSION.sub(lambda match: FILLER * len(match[0]), text)


def parts_of(address: str) -> Parts:
    literals, has_base, position = [""], False, 0
    for match in EXPRESSION.finditer(address):
        literals[-1] += address[position : match.start()]
        position, argument = match.end(), _argument(match[0])
        if literals == [""] and (argument or _NAMES_THE_BASE.search(match[0])):
            literals, has_base = [argument or ""], True
        elif argument:
            literals[-1] += argument
        else:
            literals.append("")
    literals[-1] += address[position:]
    return Parts(literals, has_base)


def _argument(expression: str) -> str | None:
    """The address that a helper is given, as in `{{ "/a/" | relative_url }}` or `{% link a.md %}`."""
    if named := _NAMES_A_FILE.match(expression):
        return named[1] if "." in named[1] else f"{named[1]}.md"
    quoted = _QUOTED.findall(expression)
    is_plain = len(quoted) == 1 and not re.search(r"append|[~+]|default|printf?|replace", expression)
    return "".join(quoted[0]) if is_plain and _MAKES_A_URL.search(_QUOTED.sub("", expression)) else None
