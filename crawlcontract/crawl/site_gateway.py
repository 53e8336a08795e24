"""Decides which requests of the browser the scan answers."""

from collections.abc import Callable
from dataclasses import replace

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.base import Amended, Pending
from crawlcontract.fetch.browser.gateway import Gateway
from crawlcontract.model import urls
from crawlcontract.model.exchange import Header, Request, Response


def site_gateway(target: Target, settings: CrawlSettings, signs_out: Callable[[str], bool]) -> Gateway:
    site = target.site

    def fetch_from_site(request: Request) -> Pending | None:
        public = site.to_public(request.url)
        if site.scope(public) != "site" or signs_out(public) or target.robots.denial(public):
            return None
        return Amended(target.fetch(request._replace(url=public)), for_browser)

    def for_browser(response: Response) -> Response:
        preview = urls.split_origin(site.to_preview(response.url))[0]
        return replace(
            response, headers=[one._replace(value=value_of(one, preview)) for one in response.headers]
        )

    def value_of(header: Header, preview: str) -> str:
        value = target.redactor.text(header.value)  # a script could pass a secret on
        if header.name == "content-security-policy":  # a preview's pages may name it in full
            return value.replace("'self'", f"'self' {preview}")
        return value

    def is_allowed(url: str) -> bool:
        return urls.split_origin(url)[0] in settings.render_origins and not site.excludes(url)

    return Gateway(settings, fetch_from_site, is_allowed)
