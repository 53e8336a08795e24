"""Proves that a site's sitemaps, robots.txt, canonicals, hreflang, redirects and links agree."""

# Parser processes and `--help` import this package, and must not wait for the API.
lazy from crawlcontract.api import (
    CrawlContractError,
    Snapshot,
    Verdict,
    check,
    diff,
    fix,
    history,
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
    "history",
    "markdown",
    "open",
    "query",
    "scan",
]
