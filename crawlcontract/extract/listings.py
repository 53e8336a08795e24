"""The files that list URLs for programs: feeds, web app manifests and llms.txt."""

import json
import re
from collections.abc import Iterator

from crawlcontract.extract.sitemap import read_sitemap
from crawlcontract.extract.values import is_inline
from crawlcontract.model.decoding import decoded
from crawlcontract.model.records import Reference

_CODE = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]*`", re.M | re.S)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]*+)\]\(<?((?:[^\s()<>]|\([^\s()]*+\))++)")


class MalformedError(Exception):
    """A listing is not in its format."""


def feed_references(body: bytes) -> list[Reference]:
    if body.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
        return list(_json_members(body, "items", "url", "item"))
    feed = read_sitemap(body)
    if flaw := next((flaw for flaw in feed.flaws if flaw.kind == "malformed" and feed.form), None):
        raise MalformedError(flaw.detail)
    entries = feed.entries if feed.form in ("rss", "atom") else []
    return [Reference(entry.loc, "item", "link", entry.line) for entry in entries]


def manifest_references(body: bytes) -> list[Reference]:
    return [icon for icon in _json_members(body, "icons", "src", "app_icon") if not is_inline(icon.written)]


def _json_members(body: bytes, array: str, key: str, usage: str) -> Iterator[Reference]:
    text = decoded(body)
    try:
        top = json.loads(text)
    except (ValueError, RecursionError):
        raise MalformedError("is not valid JSON") from None
    members = top.get(array) if isinstance(top, dict) else None
    position, line = max(text.find(f'"{array}"'), 0), None
    for member in members if isinstance(members, list) else ():
        if isinstance(member, dict) and isinstance(written := member.get(key), str):
            if (found := text.find(f'"{key}"', position)) >= 0:
                line = (line or text.count("\n", 0, position) + 1) + text.count("\n", position, found)
                position = found + 1
            yield Reference(written.encode(errors="replace").decode(), usage, key, line)


def llms_references(body: bytes) -> list[Reference]:
    prose = _CODE.sub(lambda code: "\n" * code[0].count("\n"), decoded(body))
    return [
        Reference(link[2], "item", "link", number, link[1])
        for number, line in enumerate(prose.splitlines(), 1)
        for link in _MARKDOWN_LINK.finditer(line)
    ]
