"""Finds the site's sitemaps, and reads each once."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.robots import Robots
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Request, Response, bytes_of, is_html, media_type
from crawlcontract.model.site import Site
from crawlcontract.read.sitemap import Sitemap, read_sitemap

_USUAL_NAMES = ("sitemap.xml", "sitemap-index.xml", "sitemap_index.xml")


class Mention(NamedTuple):
    url: str
    via: str  # robots.txt, link, flag or index; or, for a guess, name or file
    source: str | None = None
    file: str | None = None
    line: int | None = None
    lastmod: str | None = None
    is_last_try: bool = False

    @property
    def is_guess(self) -> bool:
        return self.via in ("name", "file")


def first_mentions(site: Site, robots: Robots, flagged: Iterable[str], files: Iterable[str]) -> list[Mention]:
    """Where to look for sitemaps before any page is read."""
    return [
        *(Mention(site.resolve(url, site.url), "flag") for url in flagged),
        *(
            Mention(site.resolve(url, robots.url), "robots.txt", robots.url, robots.file, line)
            for url, line in robots.parsed.sitemaps
        ),
        *(
            Mention(folder + name, "name")
            for folder in dict.fromkeys((site.url, site.start))
            for name in _USUAL_NAMES
        ),
        *(Mention(url, "file") for url in files),
    ]


class _Outcome(NamedTuple):
    url: str  # where its redirects end
    state: str
    detail: str | None = None
    file: str | None = None
    sitemap: Sitemap | None = None
    may_exist: bool = False  # the server would not say, or was not asked
    is_server_error: bool = False


class Sitemaps:
    def __init__(
        self, site: Site, recorder: Recorder, read: Callable[[Request, bool], Response | None]
    ) -> None:
        """`read` takes a request and whether it is a guess, and gives None where robots.txt blocks it."""
        self._site, self._recorder, self._read = site, recorder, read
        self._ends_at: dict[str, str] = {}
        self._recorded: set[str] = set()
        self._mentioned: set[tuple[str, str]] = set()
        self.postponed: list[Mention] = []  # to be followed again when all else is done
        self._awaiting_last_try: set[str] = set()

    def follow(self, first: Mention, errors_are_usual: bool) -> Iterator[tuple[str, str]]:
        """Reads a sitemap and those that it lists, and yields each URL that they name, with its usage.

        `errors_are_usual` says that the server returns 5xx for a made-up URL too.
        """
        mentions, ids = deque([first]), self._recorder.ids
        while mentions:
            mention = mentions.popleft()
            if mention.url not in self._ends_at:
                outcome = self._fetch(mention)
                if outcome is None:
                    self._awaiting_last_try.add(mention.url)
                    self.postponed.append(mention._replace(is_last_try=True))
                    continue
                if mention.is_guess and not _is_sitemap(outcome, mention, errors_are_usual):
                    continue
                self._ends_at[mention.url] = outcome.url
                if outcome.url not in self._recorded:
                    yield from self._record(outcome, mentions)
            url = self._ends_at[mention.url]
            # Every page of a site may hold the same <link>.
            if mention.via in ("index", "robots.txt") or (url, mention.via) not in self._mentioned:
                self._mentioned.add((url, mention.via))
                self._recorder.add(
                    "sitemap_mentions",
                    sitemap_id=ids[url],
                    via=mention.via,
                    source_id=ids[mention.source],
                    file=mention.file,
                    line=mention.line,
                    lastmod=mention.lastmod,
                )

    def _fetch(self, mention: Mention) -> _Outcome | None:
        """None if it must wait for its last try."""
        url = first = mention.url
        if first in self._awaiting_last_try and not mention.is_last_try:
            return None
        for _ in range(limits.CRAWLER_HOPS):
            if url in self._recorded:
                return _Outcome(url, "read")
            scope = self._site.scope(url)
            if scope == "excluded":
                return _Outcome(first, "unread", "--exclude matches it", may_exist=not self._recorded)
            if scope not in ("site", "outside_path_prefix") or not self._site.serves(url):
                if not urls.is_http(url) or scope == "invalid_url":
                    return _Outcome(first, "absent", "is not an HTTP URL")
                if urls.is_loopback(url):
                    return _Outcome(first, "absent", "is at a loopback address")
                origin = urls.split_origin(url)[0]
                return _Outcome(first, "unread", f"it is outside the site; see --allow-host {origin}")
            response = self._read(Request(url, is_last_try=mention.is_last_try), mention.is_guess)
            if response is None:
                return _Outcome(first, "unread", "robots.txt denies it; see --ignore-robots")
            if response.deserves_last_try:
                return None
            if response.unmodelled:
                return _Outcome(first, "unread", "it is not in the directory, but on another server")
            if response.failure:
                return _Outcome(first, "unread", f"it {response.describe()}", may_exist=True)
            if not response.location:
                break
            url = response.location
        assert response is not None
        if not response.has_content:
            return _Outcome(
                first, "absent", response.describe(), is_server_error=(response.status or 0) >= 500
            )
        try:
            sitemap = read_sitemap(bytes_of(response.body))
        except OSError as error:
            raise ScanError(f"Cannot read {response.file}: {error.strerror}.") from None
        if is_html(media_type(response.content_type)) and any(
            flaw.kind == "malformed" for flaw in sitemap.flaws
        ):
            sitemap.form, sitemap.is_html = None, True
        return _Outcome(url, "read", file=response.file, sitemap=sitemap)

    def _record(self, outcome: _Outcome, mentions: deque[Mention]) -> Iterator[tuple[str, str]]:
        self._recorded.add(outcome.url)
        if len(self._recorded) > limits.SITEMAPS:
            raise ScanError(f"The site has over {limits.SITEMAPS:,} sitemaps, at {outcome.url}.")
        add, ids, sitemap = self._recorder.add, self._recorder.ids, outcome.sitemap or Sitemap()
        number = ids[outcome.url]
        images = [image for entry in sitemap.entries for image in entry.images]
        image_urls = [self._site.resolve(image.written, outcome.url) for image in images]
        yield from zip(image_urls, (image.usage for image in images), strict=True)
        add(
            "sitemaps",
            url_id=number,
            state=outcome.state,
            form=sitemap.form,
            file=outcome.file,
            detail=outcome.detail,
            document_id=self._recorder.sitemap_images(outcome.url, images, image_urls) if images else None,
        )
        for flaw in sitemap.flaws:
            add("sitemap_flaws", sitemap_id=number, **flaw._asdict())
        for entry in sitemap.entries:
            url = urls.absolute(entry.loc) if "://" in entry.loc else None
            url = url and self._site.to_public(url)
            if url and sitemap.form == "index":
                mentions.append(Mention(url, "index", outcome.url, outcome.file, entry.line, entry.lastmod))
                continue
            add(
                "sitemap_entries",
                sitemap_id=number,
                url_id=ids[url],
                loc=entry.loc,
                lastmod=entry.lastmod,
                line=entry.line,
            )
            if url is None:
                continue
            yield url, "link"
            for position, (code, href, line) in enumerate(entry.alternates):
                target = self._site.resolve(href, outcome.url)
                add(
                    "declarations",
                    url_id=ids[url],
                    artifact="sitemap",
                    sitemap_id=number,
                    file=outcome.file,
                    position=position,
                    kind="hreflang",
                    target_id=ids[target],
                    written=href,
                    line=line,
                    code=code,
                    in_head=True,
                )
                yield target, "link"


def _is_sitemap(outcome: _Outcome, guess: Mention, errors_are_usual: bool) -> bool:
    """A guess that finds nothing, a page, or a file that merely has a like name, is no fault."""
    if outcome.state != "read":
        return outcome.may_exist or (outcome.is_server_error and not errors_are_usual)
    if outcome.sitemap is None or outcome.sitemap.form:
        return True
    return guess.via == "name" and not outcome.sitemap.is_html
