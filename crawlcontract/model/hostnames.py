"""The hosts that a published site should not name. SQL shares these patterns."""

import re

from crawlcontract.model import urls

DEVELOPMENT_HOST = (
    r"[^.\[]+|.*\.(localhost|local|test)|0\.0\.0\.0|(10|127)(\.\d+){3}"
    r"|(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[(::1?|f[cd][0-9a-f]{2}:.*|fe80:.*)\]"
)
EXAMPLE_HOST = r"(.*\.)?(example(\.(com|org|net|edu))?|invalid)"
PREVIEW_SERVICE = r".*\.(vercel\.app|netlify\.app|pages\.dev|workers\.dev)"
# Its group is the domain that the host is a preview of, or the parent of that domain.
PREVIEW_OF_DOMAIN = r"^(?:staging|preview)\.(?:www\.)?(.+\..+)"


def is_development(url: str) -> bool:
    return bool(re.fullmatch(DEVELOPMENT_HOST, urls.hostname(url))) or urls.is_loopback(url)


def is_preview_of(url: str, site_url: str) -> bool:
    host, domain = urls.hostname(url), urls.hostname(site_url).removeprefix("www.")
    if re.fullmatch(PREVIEW_SERVICE, host):
        return True
    previewed = re.match(PREVIEW_OF_DOMAIN, host)
    return previewed is not None and previewed[1] in (domain, domain.partition(".")[2])
