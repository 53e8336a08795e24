"""What any edit must satisfy. It comes from a snapshot, which may be a stranger's."""

import re
from collections import Counter

from crawlcontract.fixes.literals import Left, is_letter
from crawlcontract.model.repository import is_markdown
from crawlcontract.sources.helpers import parts_of
from crawlcontract.sources.source_file import SOURCE_SUFFIXES

# Hidden files set up tools, and so do these. Two generators keep a site's menu in a hidden folder.
_NO_SOURCE = re.compile(
    r"(?i)(?:^|/)(?:\.(?!vitepress/|vuepress/)|/|package\b[^/]*\.json|[^/]*[-.]lock\.)|^/|\\"
)
_MARK = re.compile(r"[^\w.~/@+=:,;%&?#-]")  # what may mean something in the syntax around an address
_SCHEME = re.compile(r"^(?:[^/?#]*[:&])?")  # an entity may stand for its colon


def is_site_source(name: str) -> bool:
    name = name.removeprefix(".github/") if is_markdown(name) else name
    return name.lower().endswith(SOURCE_SUFFIXES) and not _NO_SOURCE.search(name)


def require_source(name: str) -> None:
    if not is_site_source(name):
        raise Left("the file is no source of a site")


def is_only_an_address(old: str, new: str) -> bool:
    """The new text has the same helpers, no further mark, and no scheme that runs something."""
    scheme, old_scheme = (_SCHEME.findall(parts_of(text).literals[0])[0] for text in (new, old))
    return (
        bool(new)
        and _helpers(new) == _helpers(old)
        and _marks(new) <= _marks(old)
        and scheme in ("", "http:", "https:", old_scheme)
    )


def _helpers(text: str) -> list[str]:
    pieces = parts_of(text).pieces
    starts = [0, *(piece.end for piece in pieces)]
    return [text[start : piece.start] for start, piece in zip(starts, pieces, strict=False)]


def _marks(text: str) -> Counter[str]:
    return Counter(mark for mark in _MARK.findall(text) if not is_letter(mark))
