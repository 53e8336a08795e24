"""Turns answers into rows of the fact tables, with a number for each URL."""

from collections.abc import Callable, Hashable
from itertools import repeat

from crawlcontract import urls
from crawlcontract.collect.answer import Answer
from crawlcontract.collect.robots import Robots
from crawlcontract.extract.declarations import header_facts
from crawlcontract.extract.records import Declaration, Directive, Document
from crawlcontract.site import Scope, Site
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
    def __init__(self, site: Site, loader: Loader) -> None:
        self.ids = Addresses(site)
        self.add = loader.add
        self._site, self._loader = site, loader
        self._documents: dict[Hashable, int] = {}
        self._unreadable: dict[Hashable, Answer] = {}

    def has_document(self, answer: Answer) -> bool:
        return answer.document_key in self._documents

    def document(self, answer: Answer, document: Document) -> list[int | None]:
        """Records a document, and returns the numbers of its links' targets."""
        number = self._documents[answer.document_key] = len(self._documents)
        self.add("documents", (number, *document.summary, urls.folder_of(answer.url)))
        targets = list(map(self.ids.__getitem__, document.links.target))
        count = len(targets)
        self._loader.extend("links", repeat(number, count), range(count), targets, *document.links[1:])
        self._loader.extend("anchors", repeat(number, len(document.anchors)), document.anchors)
        for table in ("headings", "jsonld", "extracts"):
            for position, row in enumerate(getattr(document, table)):
                self.add(table, (number, position, *row))
        for position, declaration in enumerate(document.declarations):
            self.declaration((number, None, "html", None, None, position), declaration)
        for directive in document.directives:
            self.add("directives", (number, None, "meta", None, *directive))
        return targets

    def declaration(self, place: tuple[object, ...], declaration: Declaration) -> None:
        self.add("declarations", (*place, declaration.kind, self.ids[declaration.target], *declaration[2:]))

    def response(self, answer: Answer) -> list[Declaration]:
        """Records a response, and returns what its headers declare."""
        url_id = self.ids[answer.url]
        declared: list[Declaration] = []
        if answer.document_key is not None and not self.has_document(answer):
            first = self._unreadable.setdefault(answer.document_key, answer)
            answer.failure, answer.error = first.failure, first.error
        self.add(
            "responses",
            (
                *(url_id, answer.status, answer.content_type, self.ids[answer.location]),
                *(answer.location_fragment, self._documents.get(answer.document_key), answer.catch_all),
                *(answer.file, answer.line, answer.failure, answer.error),
            ),
        )
        for header in answer.headers:
            if header.is_secret:
                continue
            self.add("headers", (url_id, *header))
            for fact in header_facts(header.name, header.value, answer.url, self._site, header.line):
                if isinstance(fact, Directive):
                    self.add("directives", (None, url_id, "header", header.file, *fact))
                else:
                    self.declaration((None, url_id, "header", None, header.file, len(declared)), fact)
                    declared.append(fact)
        return declared

    def addresses(
        self, robots_of: Callable[[str], Robots], unrequested: dict[int, str], guessed: set[int]
    ) -> None:
        """Records each URL that was met. Comes last, when the fate of each is known."""
        for number, (url, scope) in enumerate(zip(self.ids.urls, self.ids.scopes, strict=True)):
            counterpart = self.ids.get(self._site.counterpart(url, scope))
            blocking: tuple[str | None, int | None, str | None] = None, None, None
            if scope == "site":
                robots = robots_of(url)
                if rule := robots.modelled.blocking(urls.split_origin(url)[1]):
                    blocking = robots.file, rule.line, rule.text
            self.add(
                "urls",
                (number, url, scope, counterpart, *blocking, unrequested.get(number), number in guessed),
            )
