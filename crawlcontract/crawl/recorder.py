"""Turns what the crawl learns into rows of facts, which never change, with a number for each URL."""

from collections.abc import Hashable
from itertools import count

from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.crawl.robots_facts import RobotsFacts
from crawlcontract.model import urls
from crawlcontract.model.exchange import SECRET_HEADERS, Response
from crawlcontract.model.records import Directive, Reference, Summary
from crawlcontract.model.site import Scope, Site
from crawlcontract.read.declarations import header_facts
from crawlcontract.read.reader import Reading
from crawlcontract.snapshot.loader import Loader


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
    def __init__(self, site: Site, robots: RobotsFiles, loader: Loader) -> None:
        self.ids = Addresses(site)
        self.add = loader.add
        self._site, self._loader = site, loader
        self.documents: dict[Hashable, int] = {}
        self._robots = RobotsFacts(robots, loader)
        self._urls_recorded, self._positions = 0, count()

    def new_urls(self) -> None:
        """Records the URLs that have got their numbers since the last call."""
        ids = self.ids
        for number in range(self._urls_recorded, len(ids.urls)):
            url, scope = ids.urls[number], ids.scopes[number]
            blocks = (
                self._robots.record_blocks(number, url, scope == "site") if self._site.serves(url) else {}
            )
            self.add(
                "urls",
                id=number,
                url=url,
                scope=scope,
                counterpart=self._site.counterpart(url, scope),
                **blocks,
            )
        self._urls_recorded = len(ids.urls)

    def state(self, url_id: int, unrequested: str | None, guessed: bool = False) -> None:
        self.add(
            "url_states",
            position=next(self._positions),
            url_id=url_id,
            unrequested=unrequested,
            guessed=guessed,
        )

    def scan(self, **row: object) -> None:
        """The last row of all. The caller redacts it."""
        self.flush()
        self._loader.insert_one("scan", **row)

    def flush(self) -> None:
        """After this, SQL sees all that has been recorded."""
        self.new_urls()
        self._robots.record_files()
        self._loader.flush()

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
        for position, directive in enumerate(reading.directives):
            self.add(
                "directives", document_id=number, artifact="meta", position=position, **directive._asdict()
            )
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
            seconds=response.seconds,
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
            if header.name in SECRET_HEADERS:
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
