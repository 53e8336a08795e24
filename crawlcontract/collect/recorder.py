"""Turns responses and documents into rows of the fact tables, with a number for each URL."""

from collections.abc import Hashable

from crawlcontract.collect.reading import Reading
from crawlcontract.extract.declarations import header_facts
from crawlcontract.model import urls
from crawlcontract.model.exchange import Response
from crawlcontract.model.records import Directive, Reference, Summary
from crawlcontract.model.site import Scope, Site
from crawlcontract.snapshot.loader import Loader

_SECRET_HEADERS = {"set-cookie", "set-cookie2", "basic-auth", "authorization", "cookie"}


class Addresses(dict[str | None, int | None]):
    """Numbers a URL when it is first looked up. None, a document's name for itself, stays None."""

    def __init__(self, site: Site) -> None:
        super().__init__({None: None})
        self._site = site
        self.urls: list[str] = []
        self.scopes: list[Scope] = []

    def __missing__(self, url: str) -> int:
        number = self[url] = len(self.urls)
        self.urls.append(url)
        self.scopes.append(self._site.scope(url))
        return number

    def number(self, url: str) -> int:
        number = self[url]
        assert number is not None
        return number


class Recorder:
    def __init__(self, site: Site, loader: Loader) -> None:
        self.ids = Addresses(site)
        self.add = loader.add
        self._site, self._loader = site, loader
        self.documents: dict[Hashable, int] = {}

    def document(self, key: Hashable, url: str, reading: Reading) -> list[int | None]:
        """Records a document, and returns the numbers of its targets."""
        number = self.documents[key] = len(self.documents)
        self.add("documents", id=number, folder=urls.folder_of(url), **reading.summary._asdict())
        targets = list(map(self.ids.__getitem__, reading.targets))
        for table, packed in reading.tables.items():
            self._loader.add_packed(table, number, packed, targets if table == "links" else [])
        for position, (declared, target) in enumerate(reading.declarations):
            self.add(
                "declarations",
                document_id=number,
                artifact="html",
                position=position,
                target_id=self.ids[target],
                **declared._asdict(),
            )
        for directive in reading.directives:
            self.add("directives", document_id=number, artifact="meta", **directive._asdict())
        return targets

    def summary(self, key: Hashable, summary: Summary) -> int:
        """Records a document without its references."""
        number = self.documents[key] = len(self.documents)
        self.add("documents", id=number, **summary._asdict())
        return number

    def sitemap_images(self, url: str, images: list[Reference], targets: list[str]) -> int:
        """Records them as the references of a document, and returns its number."""
        number = self.summary(("sitemap", url), Summary("sitemap", body_hash=""))
        for position, (image, target) in enumerate(zip(images, targets, strict=True)):
            self.add(
                "links", document_id=number, position=position, target_id=self.ids[target], **image._asdict()
            )
        return number

    def response(self, response: Response, document_key: Hashable | None) -> list[str]:
        """Records a response, and returns the URLs that its headers declare."""
        url_id = self.ids[response.url]
        self.add(
            "responses",
            url_id=url_id,
            status=response.status,
            content_type=response.content_type,
            size=response.size,
            location_id=self.ids[response.location],
            location_fragment=response.location_fragment,
            document_id=self.documents.get(document_key),
            catch_all=response.catch_all,
            file=response.file,
            line=response.line,
            rewrite_file=response.rewritten_by[0],
            rewrite_line=response.rewritten_by[1],
            failure=response.failure,
            error=response.error,
        )
        declared: list[str] = []
        for header in response.headers:
            if header.name in _SECRET_HEADERS:
                continue
            self.add("headers", url_id=url_id, **header._asdict())
            for fact in header_facts(header):
                place = {"url_id": url_id, "artifact": "header", "file": header.file}
                if isinstance(fact, Directive):
                    self.add("directives", **place, **fact._asdict())
                else:
                    target = self._site.resolve(fact.written, response.url)
                    self.add(
                        "declarations",
                        **place,
                        position=len(declared),
                        target_id=self.ids[target],
                        **fact._asdict(),
                    )
                    declared.append(target)
        return declared
