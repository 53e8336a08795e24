"""Which URL a source file makes, and which file makes a URL."""

import re
from collections import defaultdict
from functools import cache, cached_property

from crawlcontract.sources.addresses import Names, last_of, names_in
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.masking import PROSE_SUFFIXES
from crawlcontract.sources.pages import BuiltPage, BuiltSite
from crawlcontract.sources.source_file import SourceFile

FROM_THE_TOP = ("/",)  # starts the names of a file whose front matter sets its whole path
_ADDRESS_SETTINGS = "permalink", "url", "slug", "id"
_MOST_TRIED = 20


class PageFiles:
    def __init__(self, checkout: Checkout, site: BuiltSite) -> None:
        self._checkout, self.site = checkout, site
        self.url_of, self.file_of = cache(self._find_url), cache(self._find_file)
        self.own_file = cache(lambda url: BuiltPage(url, site).own_file)

    def makes(self, name: str, url: str) -> bool:
        own_url = self.url_of(name)
        return own_url is not None and names_in(own_url) == names_in(url)

    def is_spelt_out(self, url: str, in_file: Names) -> bool:
        """The file's path has all that the URL has."""
        in_url = self.names_below_base(url, in_file)
        return shared_ending(in_file, in_url) == len(in_url) > 0

    def names_below_base(self, url: str, in_file: Names) -> Names:
        """Without numbers if the file's path has none, since a post's date may be only in its URL."""
        names = names_in(url)[len(names_in(self.site.snapshot.scan["site"])) :]
        return (
            names if any(map(str.isdigit, in_file)) else tuple(name for name in names if not name.isdigit())
        )

    def _find_url(self, name: str) -> str | None:
        if not (self._checkout.top / name).exists():
            return None
        file = self._checkout.file(name)
        names = names_of(name, file)
        urls = self.site.urls_named(last_of(names))
        ranked = sorted(urls, key=lambda url: (-shared_ending(names, names_in(url)), len(url)))[:_MOST_TRIED]
        if file and file.is_prose and re.search(r"(?i)(^|/)(_?index|readme)\.\w+$", name):
            ranked += self.site.urls_named(last_of(names_in(self.site.snapshot.scan["site"])))[:_MOST_TRIED]
        for url in ranked if file and file.is_prose else ():
            if self.own_file(url) is file:
                return url
        # A picture or a short page has too few words to be known by.
        spelt_out = (url for url in ranked if self.is_spelt_out(url, names))
        return next((url for url in spelt_out if not (file and file.is_prose and self.own_file(url))), None)

    def _find_file(self, url: str) -> str | None:
        """The one that writes the prose of that page."""
        if url not in self.site.urls_named(last_of(names_in(url))):
            return None
        if (own := self.own_file(url)) and own.is_prose and self.makes(own.name, url):
            return own.name
        namesakes = self._prose_by_last_name.get(last_of(names_in(url)), [])[:_MOST_TRIED]
        found = [name for name in namesakes if self.makes(name, url)]
        return found[0] if len(found) == 1 else None

    @cached_property
    def _prose_by_last_name(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self._checkout.sources:
            if name.lower().endswith(PROSE_SUFFIXES):
                names[last_of(names_in(name))].append(name)
        return names


def names_of(name: str, file: SourceFile | None) -> Names:
    """The names that a file gives to its URL. Front matter may set the last, or all."""
    names = names_in(name)
    if file and (setting := address_setting(file)):
        value = file.settings[setting].value
        is_whole = setting in ("permalink", "url")
        names = FROM_THE_TOP + names_in(value) if is_whole else names[:-1] + names_in(value)
    return names


def address_setting(file: SourceFile) -> str | None:
    values = {name: file.settings[name].value for name in _ADDRESS_SETTINGS if name in file.settings}
    return next((name for name, value in values.items() if re.fullmatch(r"[\w/.%-]+", value)), None)


def shared_ending(one: Names, other: Names) -> int:
    pairs = zip(reversed(one), reversed(other), strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))
