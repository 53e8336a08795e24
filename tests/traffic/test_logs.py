import gzip
import json
import os
import random
from collections import Counter
from datetime import datetime
from pathlib import Path

import httpx
import pytest

import crawlcontract
from crawlcontract.model.errors import InputError
from tests.support.caddy import CADDY, caddy
from tests.support.command import refusal, run
from tests.support.nginx import NGINX, nginx
from tests.support.server import reply
from tests.support.sites import ORIGIN, page, write
from tests.support.traffic import BROWSER, GOOGLEBOT, logged
from tests.traffic.conftest import SITE

ALL = "visits, crawler_visits, last_crawled, not_found"
TEN = datetime(2026, 12, 30, 10)
SECONDS = 1798624800


@pytest.mark.parametrize(
    "server",
    [
        pytest.param(
            lambda root, log: nginx(root, f'access_log "{log.resolve()}";'),
            marks=pytest.mark.skipif(not NGINX, reason="nginx is not installed"),
            id="nginx",
        ),
        pytest.param(caddy, marks=pytest.mark.skipif(not CADDY, reason="Caddy is not installed"), id="caddy"),
    ],
)
def test_a_real_servers_log_gives_the_counts_that_were_sent(read, server):
    counted_as = {"/a/": "/a/", "/a/?utm=1": "/a/", "/caf%c3%a9/": "/caf%C3%A9/", "/no such": "/no%20such"}
    counted_as |= {"/list/?page=2": "/list/?page=2", "/list/?page=3": "/list/"}
    agents = {BROWSER: 0, 'An "odd" \\ agent': 0, GOOGLEBOT: 1, "bingbot/2.0": 1, "AhrefsBot/7.0": None}
    chance, sent, log = random.Random(1), Counter(), Path("access.log")
    with server(write("site", SITE), log) as address, httpx.Client(trust_env=False) as client:
        for _ in range(300):
            target, agent = chance.choice([*counted_as]), chance.choice([*agents])
            method = chance.choice(["GET"] * 5 + ["HEAD", "POST"])
            client.request(method, address + target[1:], headers={"User-Agent": agent, "Host": "example.com"})
            sent[counted_as[target], agents[agent]] += method == "GET"
    assert read(log, columns="visits, crawler_visits, not_found") == {
        url: (sent[url, 0], sent[url, 1], sent[url, 0] + sent[url, 1] if "such" in url else 0)
        for url in counted_as.values()
    }


def cloudflare(stamp):
    entry = {"ClientRequestHost": "www.example.com", "ClientRequestURI": "/caf%C3%A9/?a=b"}
    entry |= {"EdgeResponseStatus": 200, "EdgeStartTimestamp": stamp}
    return "".join(json.dumps(entry | {"ClientRequestUserAgent": one}) + "\n" for one in (BROWSER, GOOGLEBOT))


def cloudfront():
    fields = "date time cs-method cs(Host) cs-uri-stem sc-status cs(User-Agent) cs-uri-query x-host-header"
    start = "2026-12-30\t10:00:00\tGET\td1.cloudfront.net\t/caf%25C3%25A9/\t200"
    lines = (f"{start}\t{one.replace(' ', '%20')}\t-\texample.com\n" for one in (BROWSER, GOOGLEBOT))
    return gzip.compress(f"#Version: 1.0\n#Fields: {fields}\n{''.join(lines)}".encode())


def combined(target="/caf%C3%A9/", **more):
    return logged(target, **more) + logged(target, GOOGLEBOT, **more)


FORMS = {
    "raw bytes": combined(r"/caf\xC3\xA9/"),
    "another time zone": combined(time="30/Dec/2026:11:30:00 +0130"),
    "host first": combined(host="example.com:443"),
    "whole URL": combined(f"{ORIGIN}/caf%C3%A9/"),
    "further fields": combined().replace("\n", ' "198.51.100.1"\n'),
    "a chain of proxies": combined().replace("203.0.113.7", "203.0.113.7, 198.51.100.1"),
    "a user with a quote": combined().replace("- - [", r"- j\"doe ["),
    "a client's name": combined().replace("203.0.113.7 - -", "laptop.isp.example - jane doe"),
    "windows": combined().replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": combined().encode("utf-16"),
    "gzip in two parts": b"".join(gzip.compress(line.encode()) for line in combined().splitlines(True)),
    "cloudfront": cloudfront(),
    "cloudflare in nanoseconds": cloudflare(SECONDS * 10**9),
    "cloudflare in seconds": cloudflare(SECONDS),
    "cloudflare in RFC 3339": cloudflare("2026-12-30T10:00:00Z"),
}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_of_a_log_gives_the_same(read, name):
    assert read(FORMS[name], columns=ALL) == {"/caf%C3%A9/": (1, 1, TEN, 0)}
    assert read.notices == []


def test_each_line_that_does_not_count_is_said(read):
    lines = [logged("/a/")] * 5 + [logged("/a/", host="example.org:443"), logged("/a/", method="POST")]
    lines += [logged("/a/", "crawlcontract/0.3.0"), logged("/a/", GOOGLEBOT)[:-60] + "\n"]
    assert read("".join(lines).encode() + b"\xff\xfe\n") == {"/a/": 5}
    assert read.notices == [
        "Left out of the 10 lines of file0: 2 that cannot be read, 1 of other sites, "
        "1 of other methods than GET, 1 of robots that are no search or AI crawler."
    ]


def test_what_went_wrong_is_counted_within_a_url(read):
    crawls = {"/a/": 200, "/a/?colour=red": 200, "/a/?page=99": 404, "/list/?page=2": 304, "/": 301}
    log = "".join(logged(target, GOOGLEBOT, status) for target, status in crawls.items())
    assert read(log, columns="crawler_visits, wasted_visits, not_found") == {
        "/": (1, 1, 0),
        "/a/": (3, 2, 1),
        "/list/?page=2": (1, 0, 0),
    }


def test_a_failed_request_counts_once_in_caddys_log(read):
    entry = {"ts": SECONDS, "status": 502, "request": {"host": "example.com", "method": "GET", "uri": "/a/"}}
    lines = (json.dumps(entry | {"logger": f"http.log.{name}.log0"}) for name in ("error", "access"))
    assert read("\n".join(lines)) == {"/a/": 1}


def test_a_log_without_agents_cannot_tell_crawlers(read):
    assert read(logged("/a/").partition(' "-"')[0], columns=ALL) == {"/a/": (1, None, None, 0)}


def test_a_folder_is_added_up_and_no_file_counts_twice(read):
    files = {"access.log": "", "access[1].log": logged("/a/"), "access1.log": logged("/a/") * 2}
    folder = write("logs", files | {"old/access.log.2.gz": gzip.compress(logged("/a/").encode() * 4)})
    write(folder, {"error.log": "2026/12/30 10:00:00 [error] open() /a/b failed", ".git/HEAD": "ref"})
    assert read(folder, folder / "access1.log") == {"/a/": 7}
    assert read.notices == ["Passed over 1 file of logs, such as error.log. Pass one alone to see why."]


def test_analytics_and_a_log_count_the_same_people(read):
    assert read(logged("/a/") * 3 + logged("/"), "Page,Views\n/a/,2\n/,5\n") == {"/": 5, "/a/": 3}


def test_only_the_sites_own_folder_counts(scan, ask):
    write(".", {"log": logged("/docs/") + logged("/docs") + logged("/docs-old/") + logged("/")})
    verdict = scan({"index.html": page()}, public_origin=f"{ORIGIN}/docs/", traffic="log")
    assert ask("SELECT url FROM traffic") == [(f"{ORIGIN}/docs",), (f"{ORIGIN}/docs/",)]
    assert "2 of other sites" in verdict.notices[0]


@pytest.mark.parametrize(
    ("target", "stored"),
    [
        ("/reset?token=s3cr3t", "/reset"),
        ("/a/#s3cr3t", "/a/"),
        ("/a/;jsessionid=S3CR3T", "/a/"),
        ("/files/9f86d081884c7d65/a.pdf", "/files/REDACTED"),
        ("/s/123e4567-e89b-12d3-a456-426614174000", "/s/REDACTED"),
        ("/news/jane%40example.org", "/news/REDACTED"),
        ("/news%3Fid=7", "/REDACTED"),
        ("/from/203.0.113.7/", "/from/REDACTED"),
        ("/from/203-0-113-7", "/from/REDACTED"),
        ("/pay/4111-1111-1111-1111", "/pay/REDACTED"),
        ("/call/600-123-456", "/call/REDACTED"),
        ("/key/ABCD-EFGH-IJKL", "/key/REDACTED"),
        ("/r/a3f9-x7k2-9qz1", "/r/REDACTED"),
        ("/invitations/abcdefghij", "/invitations/REDACTED"),
        ("/user-guide/2024-01-02-FAQ/", "/user-guide/2024-01-02-FAQ/"),
        ("/code/492817", "/code/REDACTED"),
        ("/users/jane-doe/photos", "/users/REDACTED"),
        ("/password-reset/horse", "/password-reset/REDACTED"),
        ("/blog/2024/k8s-tips_v2.html", "/blog/2024/k8s-tips_v2.html"),
        ("/%E6%97%A5%E6%9C%AC/Stra%C3%9Fe/", "/%E6%97%A5%E6%9C%AC/Stra%C3%9Fe/"),
    ],
)
def test_what_may_be_private_is_cut_from_a_url(read, target, stored):
    assert read(logged(target)) == {stored: 1}


def test_a_url_that_a_search_engine_showed_is_no_secret(read):
    export = f"Top pages,Clicks,Impressions\n{ORIGIN}/p/12345678,9,90\n"
    assert read(logged("/p/12345678"), export, columns="clicks, visits") == {"/p/12345678": (9, 1)}
    assert read(f"Link,Clicks\n{ORIGIN}/p/12345678,9\n", columns="clicks") == {"/p/REDACTED": 9}


PRIVATE = logged("/reset/Zx81kQp2LmN4?token=s3cr3tvalue", "Agent-of-Jane/1.0")
SECRETS = "Zx81kQp2LmN4", "s3cr3tvalue", "Agent-of-Jane", "203.0.113.7"


def test_nothing_private_reaches_a_file_or_the_terminal():
    write(".", {"log": PRIVATE * 3 + PRIVATE[:-30].replace("[", "") + "\n", "tmp/.keep": ""})
    site, flags = write("site", SITE), ("--format", "terminal,html", "--output", "report.html")
    result = run("scan", site, "--public-origin", ORIGIN, "--traffic", "log", *flags, env={"TMPDIR": "tmp"})
    assert "1 that cannot be read" in result.stdout
    assert os.listdir("tmp") == [".keep"]  # noqa: PTH208
    stored = Path("crawlcontract.duckdb").read_bytes() + Path("report.html").read_bytes()
    stored += str(crawlcontract.query("crawlcontract.duckdb", "FROM facts.traffic")).encode()
    assert [one for one in SECRETS if one in result.stdout + result.stderr or one.encode() in stored] == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PRIVATE + PRIVATE.replace("[", "") * 2, "2 that cannot be read. That is most of it"),
        (PRIVATE.replace("[", "") * 2, "A log must be"),
        (f"203.0.113.7:80 {PRIVATE}", "No line of log counts"),
        (gzip.compress("".join(f"{PRIVATE[:-1]} {n}\n" for n in range(9999)).encode())[:-900], "cut off"),
    ],
    ids=["mostly", "unknown", "another host", "cut off"],
)
def test_no_error_quotes_a_line(snapshot, content, words):
    write(".", {"log": content})
    message = refusal("check", snapshot, "--traffic", "log")
    assert words in message
    assert [one for one in SECRETS if one in message] == []


def test_a_query_cannot_read_the_log(snapshot):
    write(".", {"log": PRIVATE})
    assert "disabled" in refusal("sql", snapshot, "FROM read_text('log')", "--traffic", "log")


@pytest.mark.parametrize("log", [logged("/", host="example.org:443"), logged("/") + "junk\n" * 5])
def test_a_bad_log_is_refused_before_the_crawl(serve, log):
    server = serve({"/": reply(body=page("/a"))})
    write(".", {"log": log})
    with pytest.raises(InputError, match=r"example\.org|most of it"):
        crawlcontract.scan(server.url, traffic="log")
    assert "/a" not in [request.path for request in server.requests]
