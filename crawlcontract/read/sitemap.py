"""Sitemaps in each of their forms: XML, gzip, text, RSS and Atom."""

import gzip
import io
import re
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from crawlcontract.model import limits
from crawlcontract.model.decoding import decoded
from crawlcontract.model.records import Reference

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
_XHTML = "http://www.w3.org/1999/xhtml"
_IMAGE_ADDRESSES = {"image": "loc", "video": "thumbnail_loc"}  # the child that names each one's picture
# By root element: the form's name, and the elements that hold an entry, its address and its date.
_FORMS = {
    "urlset": ("urlset", "url", "loc", "lastmod"),
    "sitemapindex": ("index", "sitemap", "loc", "lastmod"),
    "rss": ("rss", "item", "link", "pubDate"),
    "feed": ("atom", "entry", "link", "updated"),
}


class SitemapEntry(NamedTuple):
    loc: str
    lastmod: str | None
    line: int | None
    alternates: list[tuple[str, str, int | None]]  # code, URL, line
    images: list[Reference]


class Flaw(NamedTuple):
    kind: str  # malformed, over_limit, leading_space or wrong_namespace
    detail: str
    line: int | None = None


TOO_LARGE = Flaw("over_limit", "is larger than 50 MB uncompressed")


@dataclass
class Sitemap:
    form: str | None = None  # None where the body is some other kind of file
    entries: list[SitemapEntry] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    is_html: bool = False


def read_sitemap(body: bytes) -> Sitemap:
    if body.startswith(b"\x1f\x8b"):
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(limits.BODY_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            return Sitemap("gzip", flaws=[Flaw("malformed", f"is damaged gzip: {error}")])
    if len(body) > limits.BODY_BYTES:
        return Sitemap("unknown", flaws=[TOO_LARGE])
    start = decoded(body[:4096]).lstrip()
    if re.match(r"<!doctype\s+html|<html", start, re.I):
        return Sitemap(flaws=[Flaw("malformed", "is an HTML page")], is_html=True)
    sitemap = _read_xml(body) if start.startswith("<") else _read_text(body)
    if len(sitemap.entries) > limits.SITEMAP_ENTRIES:
        line = sitemap.entries.pop().line
        sitemap.flaws.append(Flaw("over_limit", f"has over {limits.SITEMAP_ENTRIES:,} entries", line))
    sitemap.flaws += [
        Flaw("over_limit", f"has a URL of {limits.SITEMAP_LOC_LENGTH:,} characters or more", entry.line)
        for entry in sitemap.entries
        if len(entry.loc) >= limits.SITEMAP_LOC_LENGTH
    ]
    return sitemap


def _read_text(body: bytes) -> Sitemap:
    entries: list[SitemapEntry] = []
    for number, line in enumerate(io.StringIO(decoded(body)), 1):
        if line.strip():
            entries.append(SitemapEntry(line.strip(), None, number, [], []))
        if len(entries) > limits.SITEMAP_ENTRIES:
            break
    return Sitemap("text", entries, [] if entries else [Flaw("malformed", "is empty")])


def _read_xml(body: bytes) -> Sitemap:
    sitemap = Sitemap("xml")
    skipped_lines = 0
    if (
        b"\0" not in body[:4]
    ):  # libxml2 counts no line at a lone CR; in UTF-16, that byte may be half a letter
        body = re.sub(rb"\r(?!\n)", b"\n", body)
    if space := re.match(rb"(?:\xef\xbb\xbf)?(\s++)(?=<\?xml\s)", body):
        sitemap.flaws.append(Flaw("leading_space", "has white space before `<?xml`", 1))
        skipped_lines, body = space[1].count(b"\n"), body[space.end() :]
    items = [f"{{*}}{item}" for _, item, _, _ in _FORMS.values()]
    events = etree.iterparse(  # type: ignore[call-overload]  # the stubs lack "internal"
        io.BytesIO(body), tag=items, remove_comments=True, remove_pis=True, resolve_entities="internal"
    )
    try:
        for _, item in events:
            root = etree.QName(item.getroottree().getroot())
            form = _FORMS.get(root.localname)
            if form and item.tag == etree.QName(root.namespace, form[1]).text:
                _add_entry(sitemap, item, form[2], form[3], skipped_lines)
                item.clear()
            if len(sitemap.entries) > limits.SITEMAP_ENTRIES:
                top = item.getroottree().getroot()
                break
        else:
            assert events.root is not None
            top = events.root
    except (etree.XMLSyntaxError, ValueError) as error:
        cause = re.sub(r", line \d+.*", "", str(error), flags=re.S).strip()
        line = (getattr(error, "lineno", None) or 1) + skipped_lines
        return Sitemap("xml", flaws=[Flaw("malformed", f"is not well-formed XML: {cause}", line)])

    root, line = etree.QName(top), (top.sourceline or 1) + skipped_lines
    if root.localname not in _FORMS:
        return Sitemap(
            flaws=[Flaw("malformed", f"starts with <{root.localname}>, which is not a sitemap element", line)]
        )
    sitemap.form = _FORMS[root.localname][0]
    if sitemap.form in ("urlset", "index") and root.namespace != NAMESPACE:
        detail = f"has the namespace `{root.namespace or ''}`, not `{NAMESPACE}`"
        sitemap.flaws.append(Flaw("wrong_namespace", detail, line))
    if sitemap.form in ("rss", "atom"):  # an item of a feed needs no link
        sitemap.entries = [entry for entry in sitemap.entries if entry.loc]
    return sitemap


def _add_entry(sitemap: Sitemap, item: etree._Element, address: str, date: str, skipped_lines: int) -> None:
    def line_of(element: etree._Element) -> int:
        return (element.sourceline or 1) + skipped_lines

    own_namespace = _name_of(item)[0]
    loc, lastmod, line = "", None, line_of(item)
    alternates: list[tuple[str, str, int | None]] = []
    images: list[Reference] = []
    for child in item:
        namespace, name = _name_of(child)
        is_own = namespace == own_namespace
        if is_own and name == address and not loc and child.get("rel", "alternate") == "alternate":
            loc, line = (child.get("href") or child.text or "").strip(), line_of(child)
        elif is_own and name == date:
            lastmod = (child.text or "").strip()
        elif name == "link" and (code := child.get("hreflang")) and (href := child.get("href")):
            if namespace == _XHTML:
                alternates.append((code.strip(), href.strip(), line_of(child)))
            elif address == "loc" and not any(flaw.kind == "wrong_namespace" for flaw in sitemap.flaws):
                detail = f"has alternates in the namespace `{namespace}`, not `{_XHTML}`, so they are ignored"
                sitemap.flaws.append(Flaw("wrong_namespace", detail, line_of(child)))
        elif name in _IMAGE_ADDRESSES:
            for inner in child.iterchildren("{*}" + _IMAGE_ADDRESSES[name]):
                if written := (inner.text or "").strip():
                    element = f"{name}:{_IMAGE_ADDRESSES[name]}"
                    images.append(Reference(written, "sitemap_image", element, line_of(inner)))
    sitemap.entries.append(SitemapEntry(loc, lastmod, line, alternates, images))


def _name_of(element: etree._Element) -> tuple[str, str]:
    """Its namespace and its local name, sooner than `etree.QName` gives them."""
    namespace, _, name = str(element.tag).rpartition("}")
    return namespace[1:], name
