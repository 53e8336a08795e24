"""Chooses the extractor for a body."""

import re

from crawlcontract.model.decoding import decoded
from crawlcontract.model.exchange import is_html
from crawlcontract.model.records import Document, References, Selectors, Summary
from crawlcontract.read import listings
from crawlcontract.read.content import digest
from crawlcontract.read.css import css_references
from crawlcontract.read.html import read_html
lazy from crawlcontract.read.github import read_github_markdown

_BY_MEDIA_TYPE = {
    "text/css": "css",
    "application/rss+xml": "feed",
    "application/atom+xml": "feed",
    "application/feed+json": "feed",
    "application/manifest+json": "manifest",
}
# Servers give these files all kinds of types, so the reference to one tells more.
_BY_USAGE = {"style": "css", "import": "css", "feed": "feed", "manifest": "manifest", "llms": "llms"}
# Most feeds are served as plain XML, as are data files of any size.
_FEED_NAME = re.compile(r"(?:(?:feed|rss|atom)[^/]*/?|/index\.xml)$", re.I)
_ROOT = re.compile(rb"<(?:!doctype html|html|title|(?P<feed>(?:rss|feed)[\s>]))", re.I)
_SNIFFED_BYTES = 4_096
_REFERENCES_OF = {
    "xml": lambda body: [],
    "css": lambda body: css_references(decoded(body)),
    "feed": listings.feed_references,
    "manifest": listings.manifest_references,
    "llms": listings.llms_references,
}


def format_of(url: str, usage: str, media_type: str) -> str | None:
    """None for a body that holds nothing to check."""
    if is_html(media_type):
        return "html"
    may_be_feed = media_type in ("application/xml", "text/xml") and _FEED_NAME.search(url)
    return _BY_USAGE.get(usage) or _BY_MEDIA_TYPE.get(media_type) or ("xml" if may_be_feed else None)


def extract(format: str, body: bytes, content_type: str | None, selectors: Selectors) -> Document:
    # A script that prints a warning before its feed sends both as HTML.
    if format in ("html", "xml") and (root := _ROOT.search(body, 0, _SNIFFED_BYTES)) and root["feed"]:
        format = "feed"
    if format == "html":
        return read_html(body, content_type, selectors)
    if format == "markdown":
        return read_github_markdown(body)
    summary = Summary(format, digest(body))
    try:
        return Document(summary, References.of(_REFERENCES_OF[format](body)))
    except listings.MalformedError as error:
        return Document(summary._replace(flaw=error.detail, flaw_line=error.line), References.of([]))
