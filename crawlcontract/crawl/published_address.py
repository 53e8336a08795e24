"""Where a build is published, when nobody said."""

import re
from collections import Counter

from crawlcontract.hosts.files import Files, file_path, is_html_file
from crawlcontract.hosts.static import StaticHost, spellings
from crawlcontract.model import hostnames, limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import FileBody, bytes_of
from crawlcontract.model.site import Site, as_folder
from crawlcontract.read.reader import Job, Reader, Unreadable
from crawlcontract.read.sitemap import read_sitemap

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
    if hostnames.is_development(address):
        raise ScanError(
            f"The {origin} gives {address} as the site's address, so this build is made for one machine or "
            "network. Build it for its public address, or name that with --public-origin."
        )
    if re.match(hostnames.PREVIEW_OF_DOMAIN, urls.hostname(address)):
        raise ScanError(
            f"The {origin} gives {address} as the site's address, which looks like a preview. Build it for "
            "its public address, or name the address with --public-origin."
        )
    return address, origin


def _from_entry(files: Files, entry: str) -> str | None:
    path = entry.removeprefix("/")
    for _ in range(_STUBS_FOLLOWED):
        file, canonical, refresh = _declared_at(files, path)
        if refresh:
            for target in (refresh, canonical):
                if target and not target.startswith(PLACEHOLDER):
                    return _without_tail(files, target)
            path = refresh.removeprefix(_without_tail(files, refresh))
        elif file and canonical and not canonical.startswith(PLACEHOLDER):
            # The entry may be a copy of a page further down, such as the default language's.
            base = _without_tail(files, canonical)
            if _declared_at(files, canonical.removeprefix(base))[1] == canonical:
                return base
            return _without_spelling(canonical, list(spellings(file, PLACEHOLDER).values())) or base
        else:
            break
    return None


def _declared_at(files: Files, path: str) -> tuple[str | None, str | None, str | None]:
    """The file at a path, its canonical, and where its refresh leads."""
    url = PLACEHOLDER + path
    file = StaticHost.at(files, PLACEHOLDER).route(url).file
    if not file or not is_html_file(file):
        return None, None, None
    reading = Reader(Site(PLACEHOLDER)).read(Job(FileBody(files.path(file)), urls.folder_of(url)))
    declared: dict[str, str] = {}
    if not isinstance(reading, Unreadable):
        for fact, target in reading.declarations:
            if (
                fact.in_head
                and target
                and urls.is_http(target)
                and (fact.delay or 0) <= limits.REFRESH_SECONDS
            ):
                declared.setdefault(fact.kind, target)
    return file, declared.get("canonical"), declared.get("refresh")


def _without_spelling(canonical: str, own_urls: list[str]) -> str | None:
    address = canonical.partition("?")[0]
    tails = sorted((url[len(PLACEHOLDER) - 1 :] for url in own_urls), key=len, reverse=True)
    return next((address.removesuffix(tail) + "/" for tail in tails if address.endswith(tail)), None)


def _without_tail(files: Files, url: str) -> str:
    """The URL less the longest tail that is in the directory."""
    origin, path = urls.split_origin(url.partition("?")[0])
    host = StaticHost.at(files, PLACEHOLDER)
    for start in (index + 1 for index, character in enumerate(path) if character == "/"):
        if host.route(PLACEHOLDER + path[start:]).file:
            return origin + path[:start]
    return urls.folder_of(origin + path) if is_html_file(file_path(path)) else as_folder(origin + path)


def _from_sitemaps(files: Files) -> str | None:
    bases: Counter[str] = Counter()
    for file in files.sitemaps:
        try:
            entries = read_sitemap(bytes_of(FileBody(files.path(file)))).entries
        except OSError:
            continue  # the crawl reports it
        resolved = (urls.resolve(entry.loc) for entry in entries[:_ENTRIES_SAMPLED])
        bases.update(_without_tail(files, url) for url in resolved if url and urls.is_http(url))
    return min(bases, key=lambda base: (-bases[base], len(base), base), default=None)
