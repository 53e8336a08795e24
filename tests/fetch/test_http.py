import gzip
import random
import ssl
import zlib
from compression import zstd

import brotli
import pytest
import trustme

import crawlcontract
from crawlcontract.model.errors import ScanError
from crawlcontract.reports.data import json_report
from tests.support.server import endless, in_turn, redirect, reply, reset
from tests.support.sites import ORIGIN, many_pages, page, problems

GZIPPED = gzip.compress(page(body="word " * 1_000).encode())
FAULTS = {
    "reset": (reset, "network_error", "cannot be fetched"),
    "dripping body": (endless(b"x", pause=0.05), "timeout", "took over"),
    "endless body": (endless(b"x" * 1_000_000), "parsing_error", "larger than 50 MB"),
    "gzip bomb": (
        reply(200, gzip.compress(b" " * 10_000_000) * 500, Content_Encoding="gzip"),
        "parsing_error",
        "larger than 50 MB",
    ),
    "cut-off gzip": (reply(200, GZIPPED[:-12], Content_Encoding="gzip"), "network_error", "cut off"),
    "brotli bomb": (
        reply(200, brotli.compress(b" " * 60_000_000, quality=1), Content_Encoding="br"),
        "parsing_error",
        "larger than 50 MB",
    ),
    "false encoding": (reply(200, page(), Content_Encoding="zstd"), "network_error", "not valid zstd"),
    "429": (reply(429), "http_status", "still returns 429"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_ends_the_scan_unless_it_may_be_partial(serve, ask, name):
    answer, problem, message = FAULTS[name]
    server = serve({"/": page("/a", "/b"), "/a": answer, "/b": reply(200, GZIPPED, Content_Encoding="gzip")})
    settings = {"retries": 0, "timeout": "1s" if problem == "timeout" else "60s", "concurrency": 1}
    with pytest.raises(ScanError, match=f"/a .*{message}.*--allow-partial"):
        crawlcontract.scan(server.url, **settings)
    verdict = crawlcontract.scan(server.url, allow_partial=True, **settings)
    assert (verdict.complete, problems(verdict)) == (False, ["LINK-TARGET-003 /a"])
    assert ask("SELECT problem FROM links ORDER BY url") == [(problem,), (None,)]


def test_with_fail_on_dead_a_link_without_an_answer_is_dead(serve):
    verdict = crawlcontract.scan(serve({"/": page("/a"), "/a": reset}).url, retries=0, fail_on_dead=True)
    assert verdict.failed_gates == ["--fail-on-dead: 1 link"]


def test_with_fail_on_dead_a_failure_that_no_link_accounts_for_stops_the_scan(serve):
    server = serve({"/": page(head='<link rel="canonical" href="/a">'), "/a": reset})
    with pytest.raises(ScanError, match="/a"):
        crawlcontract.scan(server.url, retries=0, fail_on_dead=True)


def test_a_malformed_location_is_a_dead_link(serve):
    verdict = crawlcontract.scan(serve({"/": page("/a"), "/a": redirect("http://[bad")}).url)
    assert problems(verdict) == ["LINK-TARGET-001 /a"]
    assert "invalid Location" in verdict.findings[0].message


def test_endless_redirects_end(serve, ask):
    server = serve({"/": page("/a?1"), "/a": lambda request: redirect(request.path + "1")(request)})
    assert problems(crawlcontract.scan(server.url)) == ["REDIRECT-RESOLUTION-003 /a?1"]
    assert ask("SELECT problem FROM links") == [("too_many_redirects",)]


def test_the_body_of_a_download_is_not_read(serve):
    server = serve({"/": page("/film.mp4"), "/film.mp4": endless(b"x", 0.05, "video/mp4")})
    verdict = crawlcontract.scan(server.url)
    assert (verdict.complete, problems(verdict)) == (True, [])


def test_retry_after_is_honoured(serve):
    server = serve({"/": page("/a"), "/a": in_turn(reply(429, Retry_After=1), reply(200, page()))})
    assert problems(crawlcontract.scan(server.url)) == []
    first, second = (request.time for request in server.requests if request.path == "/a")
    assert second - first >= 1


def test_a_server_that_fails_a_tenth_of_first_attempts_gives_the_same_report(serve):
    files = many_pages(100) | {"index.html": page("/gone", *many_pages(100))}
    healthy, flaky, chance = serve(files), serve(files), random.Random(1)
    for number, name in enumerate(chance.sample(sorted(files), 10)):
        flaky.routes[name] = in_turn([reset, reply(503), reply(429)][number % 3], reply(200, files[name]))
    reports = [json_report(crawlcontract.scan(one.url, public_origin=ORIGIN)) for one in (healthy, flaky)]
    assert reports[0] == reports[1]
    assert len(flaky.requests) == len(healthy.requests) + 10


def test_a_private_certificate_needs_its_authority(serve, monkeypatch, ask):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    server = serve({"/": page()}, tls)
    with pytest.raises(ScanError, match=r"not trusted.*SSL_CERT_FILE"):
        crawlcontract.scan(server.url)
    with authority.cert_pem.tempfile() as file:
        monkeypatch.setenv("SSL_CERT_FILE", file)
        assert crawlcontract.scan(server.url).pages == 1


def test_a_failed_handshake_is_a_tls_error(serve, ask):
    server = serve({})
    as_https = server.url.replace("http:", "https:")
    server.routes["/"] = page(as_https)
    verdict = crawlcontract.scan(server.url, allow_host=as_https, fail_on_dead=True, retries=0)
    assert (verdict.failed, ask("SELECT problem, dead FROM links")) == (True, [("tls_error", True)])


def test_a_proxy_is_used_but_not_for_loopback(serve, monkeypatch):
    proxy, site = serve({"/": page(title="Proxied")}), serve({"/": page()})
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.url)
    crawlcontract.scan(site.url)
    assert proxy.paths == []
    crawlcontract.scan("http://preview.invalid/")
    assert "http://preview.invalid/" in proxy.paths


HOME = page("/gone", body="word " * 1_000).encode()


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("gzip, gzip", gzip.compress(gzip.compress(HOME))),
        (["deflate", "gzip"], gzip.compress(zlib.compress(HOME))),
        ("gzip", gzip.compress(HOME[:9]) + gzip.compress(HOME[9:]) + b"\n"),
        ("deflate", zlib.compress(HOME, wbits=-15)),
        ("br", brotli.compress(HOME)),
        ("zstd", zstd.compress(HOME)),
        ("utf-8", HOME),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else str(value),
)
def test_each_encoding_is_decoded(serve, encoding, body):
    verdict = crawlcontract.scan(serve({"/": reply(200, body, Content_Encoding=encoding)}).url)
    assert problems(verdict) == ["LINK-TARGET-001 /gone"]


@pytest.mark.parametrize(
    "content_type", [[], ["text/plain", "text/html"], 'text/plain, text/html; a="x,y/z"']
)
def test_a_missing_type_is_sniffed_and_the_last_one_counts(serve, content_type):
    server = serve(
        {"/": page("/a", "/film"), "/a": reply(200, HOME, content_type), "/film": reply(200, bytes(9**6), [])}
    )
    verdict = crawlcontract.scan(server.url)
    assert (verdict.pages, problems(verdict)) == (2, ["LINK-TARGET-001 /gone"])
