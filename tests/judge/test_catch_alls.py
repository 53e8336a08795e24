"""A server or a rule that answers every path hides no dead link."""

import uuid

import pytest

import crawlcontract
from crawlcontract.model.errors import ScanError
from crawlcontract.reports.terminal import terminal_report
from tests.support.server import redirect, reply
from tests.support.sites import page, problems, sitemap

SHELL = (
    '<!doctype html><title>App</title><noscript>Turn on scripts, please.</noscript><div id="app">'
    "</div><script>go()</script>"
)


@pytest.mark.parametrize("rule", ["/* /index.html 200", "/* / 302"])
def test_a_catch_all_hides_no_missing_link_or_entry_but_a_rule_of_its_own_works(scan, rule):
    files = {
        "index.html": page("/gone", "/old"),
        "sitemap.xml": sitemap("/", "/lost"),
        "_redirects": f"/old / 302\n{rule}",
    }
    assert problems(scan(files)) == [
        "LINK-TARGET-001 /gone",
        "LINK-TARGET-002 /old",
        "SITEMAP-INDEXABILITY-004 /lost",
        "SOFT404-001 /",
    ]


def test_behind_a_shell_a_link_may_be_a_route_and_an_asset_may_not(scan, ask):
    home = page("/route", "/app#later", "/#/hash", body='<img src="/gone.png">')
    verdict = scan({"index.html": home, "app.html": SHELL, "_redirects": "/* /app.html 200"})
    assert problems(verdict) == ["ASSET-TARGET-001 /gone.png", "SOFT404-001 /"]
    assert ask("SELECT skipped, ok FROM links ORDER BY url") == [
        ("script_route", False),
        ("needs_javascript", False),
        ("needs_javascript", False),
    ]
    assert "Not checked: 2 pages that may need JavaScript (--render)" in terminal_report(verdict)


def test_a_200_with_the_content_of_the_404_page_is_dead(serve):
    server = serve(
        {"/": page("/p/7"), "/p/7": page(title="Item 7" * 50, body="<main>We looked everywhere.</main>")}
    )
    server.otherwise = reply(404, page(body="<main>We looked everywhere.</main>"))
    assert problems(crawlcontract.scan(server.url)) == ["LINK-TARGET-001 /p/7"]


def test_a_page_that_quotes_the_marker_of_next_js_is_no_404(scan):
    marker = '$RX("B:1","NEXT_HTTP_ERROR_FALLBACK;404")'
    quoted = marker.replace('"', "&quot;")
    files = {
        "index.html": page("/a", "/b"),
        "a.html": page(body=f"<script>{marker}</script>"),
        "b.html": page(body=quoted),
    }
    assert problems(scan(files)) == ["LINK-TARGET-001 /a"]


@pytest.mark.parametrize(
    ("location", "body"),
    [
        ("/door", '<input type="password">'),
        ("/login", "Get a link by mail"),
        ("/door?next={}", "Use your key"),
    ],
)
def test_a_redirect_to_a_login_page_is_no_dead_link(serve, location, body):
    server = serve({"/": page("/account"), location.partition("?")[0]: page(body=body), "robots.txt": ""})
    server.otherwise = lambda request: redirect(location.format(request.path), 302)(request)
    assert not crawlcontract.scan(server.url).failed


@pytest.mark.parametrize("location", ["/error", "/error?aspxerrorpath={}"])
def test_a_redirect_to_an_error_page_hides_nothing_and_makes_no_orphan(serve, location):
    home = page("/gone", body='<img src="/gone.png">')
    server = serve({"/": home, "/error": page(body="Sorry"), "robots.txt": ""})
    server.otherwise = lambda request: redirect(location.format(request.path), 302)(request)
    assert problems(crawlcontract.scan(server.url)) == ["ASSET-TARGET-001 /gone.png", "LINK-TARGET-001 /gone"]


def test_a_router_that_moves_the_path_into_the_query_is_no_catch_all(serve):
    def view(request):
        reply(200, page(body="About us" if request.path.endswith("/about") else "Sorry"))(request)

    server = serve({"/": page("/about", "/gone"), "/view": view, "robots.txt": ""})
    server.otherwise = lambda request: redirect(f"/view?p={request.path}", 302)(request)
    assert [one.relative_url for one in crawlcontract.scan(server.url).failing] == ["/gone"]


@pytest.mark.parametrize("text", ["Ask for access to {path}", "Request {token}"])
def test_a_wall_or_a_not_found_page_is_known_though_its_text_varies(serve, text):
    def varying(request):
        reply(200, page(body=text.format(path=request.path, token=uuid.uuid4())))(request)

    server = serve({"robots.txt": ""})
    server.otherwise = varying
    with pytest.raises(ScanError, match="what every path returns"):
        crawlcontract.scan(server.url)
    server.routes["/"] = page("/gone")
    assert problems(crawlcontract.scan(server.url)) == ["LINK-TARGET-001 /gone", "SOFT404-001 /"]
