"""Tells the address of a link from a setting, by what stands around it."""

import re
from bisect import bisect
from enum import Enum, auto
from functools import lru_cache

from crawlcontract.sources.helpers import filled
from crawlcontract.sources.source_file import CODE_SUFFIXES, Address, SourceFile

# What stands before the address of a link.
_MARKDOWN = re.compile(r"\][(:][\s>]*<?\Z")
_ATTRIBUTE = re.compile(
    r"""<\w[^<>]*\s(?:href|src|poster|to|data)\s*=\s*["']?\Z|\bsrcset=["'][^"']*\Z""", re.I
)
_STYLE = re.compile(r"""(?:url\(\s*["']?|@import +["'])\Z""")
_DIRECTIVE = re.compile(r"(?:<|\.\. _[^\n]*: +|\b(?:image|figure):: +|:target: +|\b(?:link|xref|image)::?)\Z")
_BARE = re.compile(r"(?:\A|[\s(*]|[^\0-~])\Z")
_KEY = re.compile(r"""(?P<key>[\w-]+)["']?(?P<sign>\s*[:=]\s*)\{?\s*(?:[\w.]+\(\s*)?["'`]{0,2}\Z""")

_WORDS_OF_A_KEY = re.compile("[A-Z]?[a-z]+|[A-Z]+")
_LINK_WORDS = {
    *"url uri link href ref src to target path page website homepage".split(),
    *"image img icon logo cover thumbnail photo avatar banner".split(),
}
_SETTING_WORDS = set(
    "from source old alias base site root prefix route api repo repository output file".split()
)
_LIKE_A_LINK = re.compile(r"[/#.]|https?://|.*(?:[/#]|\.[a-zA-Z]+(?:#.*)?)$")
_DECLARATION = re.compile(r"(?:^|\b(?:const|let|var|set|assign) +)\Z", re.M)

_REST_BORDER = r" *(?:\+[-=+]+\+|=+(?: +=+)+) *\n"
_REST_COLUMNS = re.compile(
    rf"^{_REST_BORDER}(?! *\n)(?:(?!{_REST_BORDER}).*\n)*|^\S.*\n(?=([=~^*#-])\1{{2,}} *$)", re.M
)


class Syntax(Enum):
    MARKUP = auto()  # a link of Markdown or HTML, which reads entities
    DELIMITED = auto()
    BARE = auto()  # a URL in running text


def syntax_of(file: SourceFile, address: Address) -> Syntax | None:
    before, _ = file.beside(address)
    is_front_matter = address.span.start < file.front_matter_end
    is_markup = not is_front_matter and not file.name.lower().endswith(CODE_SUFFIXES)
    is_prose = is_markup and file.is_prose
    if _MARKDOWN.search(before) or _ATTRIBUTE.search(filled(before)):
        return Syntax.MARKUP if is_markup else Syntax.DELIMITED
    if _STYLE.search(before) or (is_prose and _DIRECTIVE.search(before)):
        return Syntax.DELIMITED
    if is_prose and address.literals[0].startswith("http") and _BARE.search(before):
        return Syntax.BARE
    return Syntax.DELIMITED if _is_value_of_a_link(file, address, is_front_matter) else None


def _is_value_of_a_link(file: SourceFile, address: Address, is_front_matter: bool) -> bool:
    (before, after), value = file.beside(address), address.literals[0]
    if not (match := _KEY.search(before)) or re.match(r"""["'`] *[+~]""", after):
        return False
    key, sign, lead = match["key"], match["sign"], before[: match.start()]
    # Other addresses may be built on a variable.
    is_variable = "=" in sign and (sign != "=" or _DECLARATION.search(lead))
    if is_variable and not (is_front_matter or file.name.endswith(".toml")):
        return False
    is_own_url = is_front_matter and key == "url" and lead.endswith("\n")
    if is_own_url or (not file.is_prose and "redirect" in f"{file.name} {before} {after}".lower()):
        return False
    words = [word.lower() for word in _WORDS_OF_A_KEY.findall(key)]
    if not _SETTING_WORDS.isdisjoint(words) or not (address.has_base or _LIKE_A_LINK.match(value)):
        return False
    is_menu_entry = sign.startswith(":") and not key.islower() and not key.isupper() and value.startswith("/")
    return is_menu_entry or not _LINK_WORDS.isdisjoint(words[-1:])


def is_in_columns(file: SourceFile, address: Address) -> bool:
    """In reST, the cells of a table and the line under a title depend on the width of the text."""
    return file.name.endswith(".rst") and bisect(_column_bounds(file), address.span.start) % 2 == 1


@lru_cache(maxsize=64)
def _column_bounds(file: SourceFile) -> list[int]:
    return [bound for match in _REST_COLUMNS.finditer(file.text) for bound in match.span()]
