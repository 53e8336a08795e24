"""What a resumed scan must share with the one that stopped."""

import hashlib

import msgspec

from crawlcontract import __version__
from crawlcontract.config.secrets import Secrets
from crawlcontract.config.settings import CrawlSettings

# These change how far and how fast it goes, but no answer. Any other setting must stay the same.
_MAY_DIFFER = {
    *("resume", "max_pages", "max_depth", "allow_partial", "timeout", "retries", "external_max_age"),
    *("concurrency", "max_requests_per_second", "workers", "browser", "ignore_sitewide_noindex"),
    *("markdown", "mount"),
}


def scope_of(secrets: Secrets, settings: CrawlSettings) -> dict[str, str]:
    """Only digests are kept, and none is of a secret."""
    chosen: dict[str, object] = {"the URL": secrets.url, "the version of crawlcontract": __version__}
    for name, value in msgspec.structs.asdict(settings).items():
        if name not in (*_MAY_DIFFER, "header", "headers_from_env"):
            chosen["--" + name.replace("_", "-")] = (
                sorted(set(map(str, value))) if isinstance(value, tuple) else value
            )
    chosen["--header"] = secrets.headers_without_credentials
    return {
        name: hashlib.sha256(secrets.redactor.text(str(value)).encode(errors="replace")).hexdigest()[:16]
        for name, value in chosen.items()
    }
