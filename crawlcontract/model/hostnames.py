"""The hosts that a published site should not name. SQL shares these patterns."""

import re

from crawlcontract.model import urls

DEVELOPMENT_HOST = (
    r"(.*\.)?localhost|.*\.(local|test)|0\.0\.0\.0|(10|127)(\.\d+){3}"
    r"|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[(::1?|f[cd][0-9a-f]{2}:.*|fe80:.*)\]"
)
EXAMPLE_HOST = r"(.*\.)?(example(\.(com|org|net|edu))?|invalid)"
PREVIEW_SERVICE = r".*\.(vercel\.app|netlify\.app|pages\.dev|workers\.dev)"
PREVIEW_PREFIX = r"(staging|preview)\.(www\.)?"


def is_preview_of(url: str, site_url: str) -> bool:
    domain = urls.hostname(site_url).removeprefix("www.")
    return bool(re.fullmatch(f"{PREVIEW_SERVICE}|{PREVIEW_PREFIX}{re.escape(domain)}", urls.hostname(url)))
