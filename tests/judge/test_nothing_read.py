"""A scan that has read nothing never passes."""

import gzip

import pytest

import crawlcontract
from crawlcontract.model.errors import ScanError
from tests.support.server import redirect, reply
from tests.support.sites import canonical, page

SHELL = (
    '<!doctype html><title>App</title><noscript>Turn on scripts, please.</noscript><div id="app">'
    "</div><script>go()</script>"
)


@pytest.mark.parametrize(
    ("entry", "settings", "message"),
    [
        (b"", {}, "is empty"),
        (b"\xef\xbb\xbf \n", {}, "is empty"),
        (gzip.compress(page().encode()), {}, "is not text"),
        (SHELL, {}, "--render.*--entry.*--allow-partial"),
        (SHELL + '<a href="/"></a>', {}, "--render"),
        (
            page(head=canonical("https://preview.example.com/")),
            {"public_origin": None},
            "looks like a preview",
        ),
    ],
)
def test_a_scan_that_read_nothing_is_refused(scan, entry, settings, message):
    with pytest.raises(ScanError, match=message):
        scan({"index.html": entry}, **settings)


@pytest.mark.parametrize("target", ["/gone", "/"])
def test_an_entry_that_leads_to_no_page_is_refused(scan, target):
    with pytest.raises(ScanError, match="does not end at a page"):
        scan({"a.html": page(), "_redirects": f"/ /b 301\n/b {target} 301"})


def test_a_shell_may_be_a_partial_scan_and_a_frameset_is_no_shell(scan):
    assert not scan({"index.html": SHELL}, allow_partial=True).complete
    frameset = '<title>API</title><script>x()</script><frameset><frame src="a.html"></frameset>'
    assert scan({"index.html": frameset, "a.html": page()}).complete


def test_a_wall_is_refused_and_a_site_of_one_page_is_not(serve):
    server = serve({"robots.txt": ""})
    server.otherwise = reply(200, page(body="Ask us for access."))
    with pytest.raises(ScanError, match="what every path returns"):
        crawlcontract.scan(server.url)
    server.otherwise = reply(200, page(body="word " * 50))
    assert crawlcontract.scan(server.url).pages == 1


def test_a_sign_on_host_is_never_asked(serve):
    server, login = serve({"robots.txt": ""}), serve({"/in": page()})
    server.otherwise = lambda request: redirect(f"{login.url}in?next={request.path}", 302)(request)
    with pytest.raises(ScanError, match="login page"):
        crawlcontract.scan(server.url)
    assert login.paths == []
