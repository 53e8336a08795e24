"""Which URLs belong to the site that is scanned."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from crawlcontract.model import hostnames, repository, urls
from crawlcontract.model.errors import InputError
from crawlcontract.model.patterns import UrlPatterns

Scope = Literal[
    "site",
    "repository",
    "external_origin",
    "twin_origin",
    "outside_base_path",
    "outside_path_prefix",
    "excluded",
    "cdn_cgi",
    "non_http_scheme",
    "invalid_url",
]
EXTERNAL_SCOPES = ("external_origin", "outside_base_path")  # only --external requests these


def http_url(typed: str, flag: str) -> str:
    url = urls.resolve(typed)
    if url is None or not urls.is_http(url):
        shown = urls.without_credentials(typed)
        raise InputError(f"{flag} needs an address such as https://example.com, not `{shown}`.")
    return url


def origin_of(typed: str, flag: str) -> str:
    return urls.split_origin(http_url(typed, flag))[0]


def as_folder(url: str) -> str:
    return url.partition("?")[0].removesuffix("/") + "/"


def _is_under(path: str, folder: str) -> bool:
    return path.startswith(folder) or path.partition("?")[0] == folder[:-1]


@dataclass(frozen=True)
class Site:
    url: str  # the public origin and base path, ending in a slash
    allowed_origins: tuple[str, ...] = ()
    path_prefix: str | None = None
    # A folder of the preview, and the public folder that it stands for.
    preview: tuple[str, str] | None = None
    excluded: tuple[str, ...] = ()
    ignored_parameters: tuple[str, ...] = ()
    mounts: tuple[str, ...] = ()  # the paths of further builds
    has_repository: bool = False  # its Markdown files are read

    def __hash__(self) -> int:
        return hash(self.url)  # it keys the cache of every resolved link

    @cached_property
    def origin(self) -> str:
        return urls.split_origin(self.url)[0]

    @cached_property
    def base_path(self) -> str:
        return urls.split_origin(self.url)[1]

    @cached_property
    def start(self) -> str:
        """The topmost folder that is in scope."""
        if self.path_prefix and self.path_prefix.startswith(self.base_path):
            return self.origin + self.path_prefix
        return self.url

    def entry(self, path: str | None) -> str:
        """The URL of `--entry`, which may be given with or without the base path."""
        if not path:
            return self.start
        if urls.is_http(path):
            url = self.resolve(path)
        else:
            url = self.resolve(self.url + path.removeprefix(self.base_path).removeprefix("/"))
        if self.scope(url) != "site":
            raise InputError(f"--entry {urls.without_credentials(path)} is outside {self.start}.")
        return url

    @cached_property
    def _twins(self) -> set[str]:
        host = self.origin.partition("://")[2].removeprefix("www.")
        return {f"{scheme}://{www}{host}" for scheme in ("http", "https") for www in ("", "www.")}

    def scope(self, url: str) -> Scope:
        if self.has_repository and repository.is_in_repository(url):
            return "excluded" if self.excludes(url) else "repository"
        if not (url.startswith(self.url) or urls.resolve(url)):
            return "invalid_url"
        if not urls.is_http(url):
            return "non_http_scheme"
        if self.excludes(url):
            return "excluded"
        origin, path = urls.split_origin(url)
        if not self.serves(url) and origin not in self._twins:
            return "external_origin"
        if self.path_prefix and not _is_under(path, self.path_prefix):
            return "outside_path_prefix"
        if not self.serves(url):
            return "twin_origin"
        if path.startswith("/cdn-cgi/"):
            return "cdn_cgi"
        if origin == self.origin and not any(_is_under(path, top) for top in (self.base_path, *self.mounts)):
            return "outside_base_path"
        return "site"

    def excludes(self, url: str) -> bool:
        """A pattern that is only a path is for the site's own URLs."""
        matching = self._exclusions.matching(url) if self.excluded else ()
        return any(self.serves(url) or not pattern.startswith("/") for pattern in matching)

    @cached_property
    def _exclusions(self) -> UrlPatterns[str]:
        return UrlPatterns((pattern, pattern) for pattern in self.excluded)

    def is_twin(self, url: str) -> bool:
        return urls.split_origin(url)[0] in self._twins

    def serves(self, url: str) -> bool:
        """Whether the URL is on one of the site's origins, where robots.txt and sitemaps may be read."""
        return url.startswith(self._origin_prefixes)

    @cached_property
    def _origin_prefixes(self) -> tuple[str, ...]:
        return tuple(f"{origin}/" for origin in (self.origin, *self.allowed_origins))

    def counterpart(self, url: str, scope: Scope) -> str | None:
        """The URL of the site that a reference to a twin or a preview, or without the base, may mean."""
        if scope not in ("twin_origin", *EXTERNAL_SCOPES):
            return None
        path = urls.normalize_escapes(urls.split_origin(url)[1])
        if scope == "twin_origin":
            return self.origin + path
        if scope == "outside_base_path":
            return self.url + path[1:]
        if hostnames.is_preview_of(url, self.url):
            return self.url + path.removeprefix(self.base_path).removeprefix("/")
        return None

    def to_public(self, url: str) -> str:
        """An external URL keeps its escapes, since another server may tell `+` from `%2B`."""
        public = self._published(urls.normalize_escapes(url))
        return self._published(url) if "%" in url and self.scope(public) in EXTERNAL_SCOPES else public

    def _published(self, url: str) -> str:
        if self.preview and url.startswith(self.preview[0]):
            url = self.preview[1] + url.removeprefix(self.preview[0])
        for name in self.ignored_parameters if self.ignored_parameters and self.serves(url) else ():
            url = urls.without_parameter(url, name)
        return url

    def to_preview(self, url: str) -> str:
        """Where to send the request for a public URL."""
        if not self.preview or not url.startswith(self.origin + "/"):
            return url
        preview, public = self.preview
        if _is_under(url, public):
            return preview + url[len(public) :]
        return urls.split_origin(preview)[0] + url.removeprefix(self.origin)

    def resolve(self, reference: str, base: str | None = None) -> str:
        """The public URL that a reference names. What is no URL stays as it was written."""
        if base and repository.is_in_repository(base):
            if own := repository.resolve(reference, base):
                return own
            base = "https://github.com/" if reference.startswith("//") else None
        url = urls.absolute(reference, base)
        return reference if url is None else self.to_public(url)
