"""Finds the lines of a page's own file that ask for a `noindex`, a canonical, an alternate or a refresh."""

import re

from crawlcontract.sources.source_file import SourceFile

KEYWORDS = {
    "noindex": "noindex|no_index|unlisted",
    "canonical": "canonical",
    "hreflang": "hreflang|alternate",
    "redirect": "refresh|redirect",
}
_REACH = 200


def asking_lines(file: SourceFile, kind: str) -> set[int | None]:
    """Those where its keyword is the name or the value of a setting, or stands in a tag."""
    lines, text = set(), file.masked
    for match in re.finditer(KEYWORDS[kind], text, re.I):
        before = text[max(match.start() - _REACH, 0) : match.start()].rpartition("\n")[2]
        after = text[match.end() : match.end() + _REACH]
        is_name = re.fullmatch(r"\s*[\w:.-]*\s*", before) and re.match(r"[\w-]*[ \t]*[:=]", after)
        if is_name or re.search(r"[:=]\W*$|<\w(?:.*\W)?$", before):
            lines.add(file.edit_at(match.start()).line)
    return lines
