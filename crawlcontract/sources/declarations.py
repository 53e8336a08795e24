"""Finds the line that asks for a `noindex`, a canonical, an alternate or a refresh."""

import re

from crawlcontract.sources.addresses import Wanted
from crawlcontract.sources.content import writings
from crawlcontract.sources.source_file import Edit, SourceFile
from crawlcontract.sources.templates import Templates

KEYWORDS = {
    "noindex": "noindex|no_index|unlisted",
    "canonical": "canonical",
    "hreflang": "hreflang|alternate",
    "redirect": "refresh|redirect",
}
_REACH = 200


def declaring_line(
    kind: str, wanted: Wanted | None, own: SourceFile | None, templates: Templates
) -> Edit | None:
    """That of the page's own file, as in front matter, or else that of a layout."""
    asking = _asking_lines(own, KEYWORDS[kind]) if own else set()
    if own and asking:
        if wanted:
            asking &= {one.edit.line for one in writings(own, wanted)}
        return Edit(own.name, asking.pop()) if len(asking) == 1 else None
    return templates.declaring_line(wanted.written, kind) if wanted else templates.noindex_line(own)


def _asking_lines(file: SourceFile, keyword: str) -> set[int | None]:
    """Those where the keyword is the name or the value of a setting, or stands in a tag."""
    lines, text = set(), file.masked
    for match in re.finditer(keyword, text, re.I):
        before = text[max(match.start() - _REACH, 0) : match.start()].rpartition("\n")[2]
        after = text[match.end() : match.end() + _REACH]
        is_name = re.fullmatch(r"\s*[\w:.-]*\s*", before) and re.match(r"[\w-]*[ \t]*[:=]", after)
        if is_name or re.search(r"[:=]\W*$|<\w(?:.*\W)?$", before):
            lines.add(file.edit_at(match.start()).line)
    return lines
