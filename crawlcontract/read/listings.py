"""The files that list URLs for programs: feeds, web app manifests and llms.txt."""

import json
from collections.abc import Iterator

from crawlcontract.model.decoding import decoded
from crawlcontract.model.places import Lines
from crawlcontract.model.records import Reference
from crawlcontract.read.sitemap import read_sitemap
from crawlcontract.read.values import is_inline
lazy from crawlcontract.read.markdown import markdown_references, read_markdown


class MalformedError(Exception):
    """A listing is not in its format."""

    def __init__(self, detail: str, line: int | None) -> None:
        self.detail, self.line = detail, line


def feed_references(body: bytes) -> list[Reference]:
    if body.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
        return list(_json_members(body, "items", "url", "item"))
    feed = read_sitemap(body)
    for flaw in feed.flaws:
        # Without a form, it is well-formed XML of another kind, such as RSS 1.0.
        if flaw.kind in ("malformed", "leading_space") and feed.form:
            raise MalformedError(flaw.detail, flaw.line)
    if feed.form == "text":
        raise MalformedError("starts with text, and is neither XML nor JSON", 1)
    entries = feed.entries if feed.form in ("rss", "atom") else []
    return [Reference(entry.loc, "item", "link", entry.line) for entry in entries]


def manifest_references(body: bytes) -> list[Reference]:
    icons = _json_members(body, "icons", "src", "app_icon") if body.strip() else ()
    return [icon for icon in icons if not is_inline(icon.written)]


def _json_members(body: bytes, array: str, key: str, usage: str) -> Iterator[Reference]:
    text = decoded(body)
    try:
        top = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise MalformedError("is not valid JSON", getattr(error, "lineno", None)) from None
    members = top.get(array) if isinstance(top, dict) else None
    position, line = max(text.find(f'"{array}"'), 0), None
    for member in members if isinstance(members, list) else ():
        if isinstance(member, dict) and isinstance(written := member.get(key), str):
            if (found := text.find(f'"{key}"', position)) >= 0:
                line = (line or text.count("\n", 0, position) + 1) + text.count("\n", position, found)
                position = found + 1
            yield Reference(written.encode(errors="replace").decode(), usage, key, line)


def llms_references(body: bytes) -> list[Reference]:
    text = decoded(body)
    references = markdown_references(text, read_markdown(text), Lines(text))
    return [reference._replace(usage="item", element="link") for reference in references]
