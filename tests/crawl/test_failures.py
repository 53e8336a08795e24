"""Slow responses, the last try, and a server that is down."""

import threading
import time
from concurrent.futures import Future

import pytest

import crawlcontract
from crawlcontract.api import configure
from crawlcontract.api.scanning import scanned
from crawlcontract.cli import progress
from crawlcontract.fetch import outage
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Response
from crawlcontract.snapshot.catalogue import saved_queries
from tests.support.server import in_turn, redirect, reply, reset
from tests.support.sites import ORIGIN, page, problems, sitemap


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(outage, "_PAUSES", (0.05, 0.05, 0.05))


@pytest.mark.parametrize("failures", [[reply(500)], [reset] * 3, [reply(503)] * 3, [reply(429)] * 3])
def test_what_failed_is_tried_once_more_when_all_else_is_done(serve, failures):
    routes = {"/": page("/a", "/b"), "/b": page("/c"), "/c": page(), "/d": page()}
    server = serve(routes | {"/a": in_turn(*failures, reply(200, page("/d")))})
    assert problems(crawlcontract.scan(server.url)) == []
    assert server.paths[-2:] == ["/a", "/d"]


@pytest.mark.parametrize(("retries", "requests"), [(0, 1), (2, 2)])
def test_a_500_that_stays_is_a_dead_link(serve, retries, requests):
    server = serve({"/": page("/a"), "/a": reply(500)})
    assert problems(crawlcontract.scan(server.url, retries=retries)) == ["LINK-TARGET-001 /a"]
    assert server.paths.count("/a") == requests


@pytest.mark.parametrize("path", ["/", "/robots.txt", "/sitemap.xml"])
def test_the_entry_robots_txt_and_a_sitemap_get_their_last_try_too(serve, path):
    routes = {"/": page(), "/robots.txt": "", "/sitemap.xml": sitemap("/")}
    answer = reply(200, routes[path], "text/html" if path == "/" else "text/plain")
    verdict = crawlcontract.scan(
        serve(routes | {path: in_turn(reply(500), answer)}).url, public_origin=ORIGIN
    )
    assert problems(verdict) == []
    assert len(verdict.sitemaps) == 1


def test_a_long_retry_after_gets_no_last_try(serve):
    server = serve({"/": page("/a"), "/a": reply(429, Retry_After=3600)})
    with pytest.raises(ScanError, match="429"):
        crawlcontract.scan(server.url)
    assert server.paths.count("/a") == 1


def test_all_that_is_unread_is_counted(serve):
    server = serve({"/": page("/a", "/b"), "/a": reset, "/b": reset, "/sitemap.xml": reset})
    with pytest.raises(ScanError, match=r"3 URLs could not be read. .*/a cannot be fetched"):
        crawlcontract.scan(server.url, retries=0)


@pytest.mark.parametrize("pages", [3, 300])
@pytest.mark.parametrize("failure", [reset, reply(502), reply(500)])
def test_a_server_that_is_down_is_left_alone_and_its_pages_are_not_called_dead(serve, failure, pages):
    paths = [f"/{number}" for number in range(pages)]
    server = serve(dict.fromkeys(paths, failure) | {"/": in_turn(reply(200, page(*paths)), failure)})
    with pytest.raises(ScanError, match="server seems to be down"):
        crawlcontract.scan(server.url, fail_on_dead=True)
    assert len(server.requests) < 60


def test_many_failing_pages_of_a_server_that_is_up_do_not_end_the_crawl(serve):
    paths = [f"/{number}" for number in range(40)]
    server = serve(dict.fromkeys(paths, reset) | {"/": page(*paths, "/last"), "/last": page("/gone")})
    assert "LINK-TARGET-001 /gone" in problems(crawlcontract.scan(server.url, allow_partial=True, retries=0))


class Stalling:
    """It answers /p0 only once all the other pages have been asked for."""

    def __init__(self, pages):
        self.paths, self.slow = {f"/p{number}" for number in range(pages)}, Future()
        self.routes = dict.fromkeys(self.paths, page()) | {"/": page(*sorted(self.paths))}
        self.timer = threading.Timer(60, self.slow.set_exception, [AssertionError("the others were held up")])
        self.timer.start()

    def response(self, path):
        body = self.routes.get(path, "").encode()
        return Response(ORIGIN + path, 200 if body else 404, "text/html", body=body, size=len(body))

    def fetch(self, request):
        path, future = request.url.removeprefix(ORIGIN), Future()
        if path in self.paths:
            self.paths.remove(path)
            if not self.paths:
                self.slow.set_result(self.response("/p0"))
        future.set_result(self.response(path))
        return self.slow if path == "/p0" else future

    def watch(self, entry):
        pass

    def pace(self, origin, seconds):
        pass

    def close(self):
        self.timer.cancel()


def test_a_slow_response_does_not_stall_the_others():
    with scanned(ORIGIN, configure(), server=Stalling(1_000)) as (verdict, _):
        assert verdict.pages == 1_001


def test_a_live_response_has_its_time_and_only_an_opt_in_rule_reads_it(serve, scan, ask):
    server = serve(
        {"/": page("/slow"), "/slow": lambda request: time.sleep(0.3) or reply(200, page())(request)}
    )
    assert problems(crawlcontract.scan(server.url)) == []
    times = {url: seconds for url, seconds, *_ in ask(saved_queries()["slowest"].sql)}
    assert times[server.url + "slow"] >= 0.3
    assert list(times.values()) == sorted(times.values(), reverse=True)
    scan({"index.html": page()})
    assert ask("SELECT count(seconds) FROM urls") == [(0,)]


def test_a_log_gets_a_line_of_progress_even_while_nothing_is_answered(monkeypatch, capsys):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.02)
    said = ""
    with progress.showing_progress() as update:
        update(1_200, 34)
        for _ in range(500):
            time.sleep(0.02)
            if (said := said + capsys.readouterr().err).count("progress: 1,200 done, 34 queued") > 1:
                break
    assert said.count("progress: 1,200 done, 34 queued") > 1


@pytest.mark.parametrize(
    ("routes", "settings"),
    [
        ({"/sitemap.xml": redirect("/map.xml")}, {}),
        ({"/robots.txt": f"Sitemap: {ORIGIN}/map.xml"}, {"path_prefix": "/docs/"}),
    ],
)
def test_an_unread_sitemap_stops_the_scan_behind_a_redirect_and_outside_the_prefix(serve, routes, settings):
    server = serve({"/": page(), "/docs/": page(), "/map.xml": reset} | routes)
    with pytest.raises(ScanError, match=r"/map\.xml"):
        crawlcontract.scan(server.url, public_origin=ORIGIN, **settings)
