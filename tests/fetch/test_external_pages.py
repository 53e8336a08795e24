"""What is read of a page on another site, and what is concluded from it."""

from collections import Counter
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model import limits
from tests.support.fixing import SNAPSHOT, fixed, scan_quince
from tests.support.server import endless, redirect, reply
from tests.support.sites import page, problems
from tests.support.web import origin

pytestmark = pytest.mark.usefixtures("resolver")
PROSE = "<p>one two three four five six seven eight nine ten eleven</p>"


def checked(scan, server, *paths, **settings):
    hosts = [server.origin, *(origin(server, name) for name in ("a", "fern", "docs.a"))]
    links = [path if "://" in path else server.origin + path for path in paths]
    return scan({"index.html": page(*links)}, **{"external": True, "external_allow": hosts} | settings)


def paths_of(verdict, number):
    found = (one for one in verdict.findings if one.rule.id == f"CC-EXTERNAL-LINK-00{number}")
    return {"/" + one.url.split("/", 3)[3] for one in found}


def test_which_redirects_to_a_home_page_lose_the_page(scan, serve):
    web = serve({})
    web.otherwise = reply(200, page())
    lost = {
        "/blog/2020/ferns": "/",
        "/report.pdf": "/index.html?utm_source=old",
        "/doc/old/page": "/doc/",
        "/missing": "/404.html",
        "/en/latest/old.html": "/en/latest/",
        "/shop/spades/steel": origin(web, "fern") + "/",
    }
    kept = {
        "/index.php": "/",
        "/home": "/en-us/",
        "/x7Yz": origin(web, "fern") + "/",
        "/projects/fern/": origin(web, "fern") + "/",
        "/post/ferns": "/?p=12",
        "/manual/start": "/#/start",
        "/languages/german": "/js/",
        "/docs/": "/en/latest/",
    }
    web.routes = {path: redirect(target, 302) for path, target in (lost | kept).items()}
    verdict = checked(scan, web, *lost, *kept)
    assert paths_of(verdict, 3) == set(lost)
    assert {cause.kind for cause in verdict.causes} == {"single"}


def test_which_titles_and_headings_say_not_found(scan, serve):
    lost = [
        "<title>404 Not Found</title>",
        "<title>Acme - Page not found</title>",
        "<title>Error 404 (Not Found)!!1</title>",
        "<title>Acme</title><h1>Oops! This page could not be found.</h1>",
        "<h1>Sorry, we couldn\u2019t find that page</h1><meta charset=utf-8>",
        "<h1>This page doesn't exist</h1>",
        "<title>404: Page Not Found</title>",
        "<title>Seite nicht gefunden | Acme</title>",
    ]
    sound = [
        "<title>How to design a 404 page</title>",
        "<title>404 Not Found · Issue #12 · acme/fern</title>",
        "<title>Error reference: File not found</title>",
        f"<title>File not found - Forum</title>{PROSE * 20}",
        "<div hidden><h1>Page not found</h1></div><h1>FAQ</h1>",
        "<title>Fixing a module that is not found</title>",
        "<title>Ferns</title><h1>Ferns</h1><h1>Page not found</h1>",
        "<title>Ferns</title><svg><title>Not found</title></svg>",
    ]
    routes = {f"/p{number}": html for number, html in enumerate(lost + sound)}
    assert paths_of(checked(scan, serve(routes), *routes), 3) == set(list(routes)[: len(lost)])


def test_a_move_ends_before_the_first_temporary_redirect_and_is_remembered(scan, serve):
    web = serve(
        {"/a": redirect("/b", 308), "/b": redirect("/c", 302), "/c": "ok", "/d": "<title>404</title>"}
    )
    for _ in range(2):
        verdict = checked(scan, web, "/a", "/d")
        moves = [one.replacement for one in verdict.findings if one.rule.id == "CC-EXTERNAL-LINK-004"]
        assert (moves, paths_of(verdict, 3)) == ([(web.url + "b", False)], {"/d"})
    assert len(web.requests) == 4


def test_an_alias_or_a_signed_url_has_not_moved(scan, serve):
    web = serve({"/stable/api": redirect("/v2/api"), "/file": redirect("/blob?X-Amz-Signature=1")})
    web.otherwise = reply(200, page())
    assert paths_of(checked(scan, web, *web.routes), 4) == set()


def test_a_move_is_written_only_as_a_guess_and_keeps_the_fragment(serve):
    web = serve({"/old": redirect("/new"), "/new": "ok"})
    link = f"{web.url}old#part"
    scan_quince(f"[Notes]({link})", link, external=True, external_allow=web.origin)
    assert fixed() == f"[Notes]({link})"
    assert fixed(unsafe=True) == f"[Notes]({web.url}new#part)"


def test_only_the_start_is_read_unless_the_anchors_are_wanted(scan, serve, ask, monkeypatch):
    monkeypatch.setattr(limits, "EXTERNAL_PAGE_BYTES", 1_000_000)
    late = PROSE * 6_000 + '<h1 id="late">Page not found</h1>'
    web = serve({"/long": late, "/endless": endless(PROSE.encode() * 100), "/file": endless(b"x", 0, "a/b")})
    links = "/long#late", "/long#gone", "/endless#x", "/file"
    assert problems(checked(scan, web, *links)) == []
    assert ask("SELECT count(*) FROM facts.documents WHERE format = 'external'") == [(0,)]
    verdict = checked(scan, web, *links, external=False, external_anchors=True)
    assert problems(verdict) == [f"EXTERNAL-LINK-005 {web.url}long#gone"]
    assert any("endless#x" in gap.subject for gap in verdict.not_evaluated)
    assert Counter(web.paths) == {"/long": 2, "/endless": 2, "/file": 1}
    assert not crawlcontract.check(SNAPSHOT, fail_on_dead=True).failed


def test_a_body_that_stalls_or_is_garbled_leaves_the_link_sound(scan, serve, ask):
    web = serve({"/slow": endless(b"<p>", 0.1), "/garbled": reply(200, "plain", Content_Encoding="gzip")})
    verdict = checked(scan, web, "/slow#a", "/garbled#a", timeout="1s", external_anchors=True)
    assert (problems(verdict), ask("SELECT DISTINCT state FROM external_links")) == ([], [("ok",)])


def test_the_second_try_of_a_404_looks_like_a_usual_crawler(scan, serve):
    web = serve({})
    checked(scan, web, "/gone")
    first, second = (request.headers for request in web.requests)
    assert first["user-agent"] == f"crawlcontract/{crawlcontract.__version__}"
    assert second["user-agent"] == f"Mozilla/5.0 (compatible; {first['user-agent']})"
    assert "application/xhtml+xml" in second["accept"]


def test_a_change_does_not_answer_for_the_decay_of_an_inherited_link(scan, serve):
    web = serve({"/a": '<h2 id="part">Part</h2>', "/b": "ok", "/c": "<title>Not found</title>"})
    checked(scan, web, "/a#part", "/b", external_anchors=True)
    Path(SNAPSHOT).rename("old.duckdb")
    web.routes |= {"/a": "<h2>Part</h2>", "/b": web.routes["/c"]}
    gate = {"baseline": "old.duckdb", "fail_on_new": True, "fail_on": "warning", "external_max_age": "0"}
    verdict = checked(scan, web, "/a#part", "/b", "/c", external_anchors=True, **gate)
    assert (len(problems(verdict)), [one.url for one in verdict.failing]) == (3, [web.url + "c"])
