"""Where a build is published, when nobody said."""

from collections import Counter

from crawlcontract import limits, urls
from crawlcontract.collect.files import Files, file_path, is_html_file
from crawlcontract.collect.hosts.static import StaticHost, spellings
from crawlcontract.collect.parser import Job, parse, read_file
from crawlcontract.errors import ScanError
from crawlcontract.extract.html import Extractor
from crawlcontract.extract.sitemap import read_sitemap
from crawlcontract.site import Site, as_folder

PLACEHOLDER = "https://example.test/"
_STUBS_FOLLOWED = 5
_ENTRIES_SAMPLED = 100


def published_address(files: Files, entry: str) -> tuple[str, str]:
    """The address with its base path, and what it was read from."""
    if address := _from_entry(files, entry):
        origin = "canonical"
    elif address := _from_sitemaps(files):
        origin = "sitemap"
    else:
        return PLACEHOLDER, "default"
    if urls.is_loopback(address):
        raise ScanError(
            f"The {origin} gives {address} as the site's address, so this build is made for one machine. "
            "Build it for its public address, or name that with --public-origin."
        )
    return address, origin


def _from_entry(files: Files, entry: str) -> str | None:
    host, url = StaticHost(files, PLACEHOLDER), PLACEHOLDER + entry.removeprefix("/")
    for _ in range(_STUBS_FOLLOWED):
        file = host.route(url).file
        if not file or not is_html_file(file):
            return None
        place = spellings(file, PLACEHOLDER)
        document = parse(Extractor(Site(PLACEHOLDER)), Job(files.path(file), urls.folder_of(url)))
        if isinstance(document, str):
            return None
        declared = {
            fact.kind: fact.target
            for fact in reversed(document.declarations)
            if fact.in_head and fact.target and urls.is_http(fact.target) and (fact.delay or 0) <= 5
        }
        url = declared.get("refresh") or declared.get("canonical") or PLACEHOLDER
        if not url.startswith(PLACEHOLDER):
            if "refresh" in declared:
                return _without_tail(files, url)
            return _without_spelling(url, list(place.values())) or _without_tail(files, url)
        if "refresh" not in declared:
            return None
    return None


def _without_spelling(canonical: str, own_urls: list[str]) -> str | None:
    address = canonical.partition("?")[0]
    tails = sorted((url[len(PLACEHOLDER) - 1 :] for url in own_urls), key=len, reverse=True)
    return next((address.removesuffix(tail) + "/" for tail in tails if address.endswith(tail)), None)


def _without_tail(files: Files, url: str) -> str:
    """The URL less the longest tail that is in the directory."""
    origin, path = urls.split_origin(url.partition("?")[0])
    host = StaticHost(files, PLACEHOLDER)
    for start in (index + 1 for index, character in enumerate(path) if character == "/"):
        if host.route(PLACEHOLDER + path[start:]).file:
            return origin + path[:start]
    return urls.folder_of(origin + path) if is_html_file(file_path(path)) else as_folder(origin + path)


def _from_sitemaps(files: Files) -> str | None:
    bases: Counter[str] = Counter()
    for file in files.sitemaps:
        try:
            entries = read_sitemap(read_file(files.path(file), limits.BODY_BYTES)).entries
        except OSError:
            continue  # the crawl reports it
        resolved = (urls.resolve(entry.loc) for entry in entries[:_ENTRIES_SAMPLED])
        bases.update(_without_tail(files, url) for url in resolved if url and urls.is_http(url))
    return min(bases, key=lambda base: (-bases[base], len(base), base), default=None)
