"""Proves that a site's sitemaps, robots.txt, canonicals, hreflang, redirects and links agree."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crawlcontract.api import (
        CrawlContractError,
        Snapshot,
        Verdict,
        check,
        diff,
        fix,
        markdown,
        open,
        query,
        scan,
    )

__version__ = "0.3.0"
__all__ = [
    "CrawlContractError",
    "Snapshot",
    "Verdict",
    "check",
    "diff",
    "fix",
    "markdown",
    "open",
    "query",
    "scan",
]


def __getattr__(name: str) -> object:
    # Parser processes and `--help` import this package, and must not wait for DuckDB.
    if name in __all__:
        return getattr(import_module("crawlcontract.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
