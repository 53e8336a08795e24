"""Resolves a document's references as a browser does, each distinct one once."""

from functools import lru_cache
from typing import NamedTuple

from crawlcontract.model import urls
from crawlcontract.model.records import Document
from crawlcontract.model.repository import is_in_repository
from crawlcontract.model.site import Site

_remembered = lru_cache(maxsize=50_000)(Site.resolve)  # the pages of one folder repeat most references


class Resolved(NamedTuple):
    """The URLs that a document's references name. None is the document itself, whichever URL it has."""

    targets: list[str | None]  # one for each distinct address
    indexes: list[int]  # for each reference, which of them it names
    fragments: list[str | None]
    declared: list[str | None]
    sitemaps: list[str | None]


def resolve(document: Document, url: str, site: Site) -> Resolved:
    base = urls.resolve(document.base, url) if document.base else None
    itself = site.to_public(base) if base and urls.is_http(base) else None
    url = itself or url
    folder, root = urls.folder_of(url), urls.split_origin(url)[0] + "/"
    if is_in_repository(url):  # where a file's name can matter too
        folder = url

    def target(address: str) -> str | None:
        if not address:
            return itself
        if address[0] == "/":
            return _remembered(site, address, root)
        if address.startswith("data:"):
            return "data:"
        return _remembered(site, address, url if address[0] == "?" else folder)

    addresses, fragments = urls.split_fragments(document.references.written)
    index_of = {address: index for index, address in enumerate(dict.fromkeys(addresses))}
    return Resolved(
        targets=list(map(target, index_of)),
        indexes=list(map(index_of.__getitem__, addresses)),
        fragments=fragments,
        declared=[target(urls.split_fragment(one.written)[0]) for one in document.declarations],
        sitemaps=[target(urls.split_fragment(one.written)[0]) for one in document.sitemaps],
    )
