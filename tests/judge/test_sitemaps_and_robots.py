"""Sitemaps and robots.txt that fail, or lie elsewhere."""

import pytest

import crawlcontract
from tests.support.server import redirect, reply
from tests.support.sites import page, problems, sitemap


def test_a_sitemap_that_fails_is_an_error_unless_every_path_does(serve):
    server = serve({"/": page(), "sitemap.xml": reply(503), "robots.txt": ""})
    assert problems(crawlcontract.scan(server.url, retries=0)) == ["SITEMAP-FORMAT-001 /sitemap.xml"]
    server.otherwise = reply(503)
    assert problems(crawlcontract.scan(server.url, retries=0)) == []


@pytest.mark.parametrize(
    ("date", "is_flawed"),
    [("2026", False), ("2026-01-31T18:00+01:00", False), ("2026-02-30", True), ("2026-01-31T18:00:15", True)],
)
def test_a_lastmod_is_a_w3c_date(scan, date, is_flawed):
    files = {
        "index.html": page(),
        "sitemap.xml": sitemap("/").replace("</loc>", f"</loc><lastmod>{date}</lastmod>"),
    }
    assert problems(scan(files)) == ["SITEMAP-FORMAT-003 /sitemap.xml"] * is_flawed


def test_a_second_origin_keeps_the_rules_that_the_first_redirects_to(serve):
    second = serve({"robots.txt": "User-agent: *\nDisallow: /private", "/": page()})
    first = serve({"/": page(second.url + "private"), "robots.txt": redirect(second.url + "robots.txt")})
    crawlcontract.scan(first.url, allow_host=second.origin)
    assert second.paths == ["/robots.txt"]
