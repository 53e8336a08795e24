import os
import random
import socket
import ssl
import threading
import time
from collections import Counter

import pytest
import trustme

import crawlcontract
from crawlcontract.fetch.public_addresses import is_public
from crawlcontract.model.errors import ScanError
from tests.support.server import in_turn, redirect, reply, reset
from tests.support.sites import page, problems
from tests.support.web import origin

pytestmark = pytest.mark.usefixtures("resolver")


def linking(*links):
    return {"index.html": page(*links)}


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.0.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1".split()
    + "::1 fe80::1%eth0 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1".split(),
)
def test_an_address_that_is_not_public(address):
    assert not is_public(address)


def test_public_addresses():
    assert all(map(is_public, ["1.2.3.4", "2600::1", "::ffff:1.2.3.4"]))


def test_a_name_or_a_redirect_that_leads_to_loopback_is_refused(scan, serve, ask):
    closed = serve({})
    allowed = serve({"/hop": redirect(closed.url), "/named": redirect(origin(closed))})
    links = origin(closed) + "/", allowed.url + "hop", allowed.url + "named"
    assert problems(scan(linking(*links), external=True, external_allow=allowed.origin)) == []
    assert closed.requests == []
    assert ask("SELECT DISTINCT state FROM external_links") == [("refused",)]


def test_no_secret_reaches_another_site(serve):
    other = serve({"/a": "ok"})
    site = serve({"/": page(other.url + "a", other.url + "b?t=s3cr3t-value")})
    verdict = crawlcontract.scan(
        site.url, header="X-Token: s3cr3t-value", external=True, external_allow=other.origin
    )
    assert any("one of your secrets" in gap.reason for gap in verdict.not_evaluated)
    assert other.paths == ["/a"]
    assert "s3cr3t" not in str(other.requests[0].headers)


def test_a_second_scan_asks_only_for_what_failed_or_has_aged(scan, serve):
    other = serve({"/ok": "ok", "/wall": reply(403)})
    files, settings = (
        linking(other.url + "ok", other.url + "wall"),
        {"external": True, "external_allow": other.origin},
    )
    for age in ("7d", "7d", "0"):
        scan(files, external_max_age=age, **settings)
    assert Counter(other.paths) == {"/ok": 2, "/wall": 3}


def test_a_host_that_keeps_failing_is_given_up(scan, serve):
    dead, sound = serve({}), serve({"/": "ok"})
    dead.otherwise = reset
    links = [f"{origin(dead)}/{number}" for number in range(500)]
    verdict = scan(linking(sound.url, *links), external=True, external_allow=[origin(dead), sound.origin])
    assert problems(verdict) == []
    assert len(dead.requests) < 8


def test_a_host_that_does_not_exist_is_gone_unless_the_network_is_down(scan, serve):
    with pytest.raises(ScanError, match="network seems to be down"):
        scan(linking("https://typo.dev-null.org/"), external=True)
    other = serve({"/": "ok"})
    links = "https://typo.dev-null.org/", origin(other), "https://example.org/never"
    verdict = scan(linking(*links), external=True, external_allow=origin(other), fail_on_dead=True)
    assert problems(verdict) == ["EXTERNAL-LINK-001 https://typo.dev-null.org/"]
    assert verdict.failed_gates == ["--fail-on-dead: 1 link"]


def test_a_resolver_that_knows_no_name_makes_no_link_dead(scan, serve, ask):
    other = serve({"/": "ok"})
    links = "https://one.dev-null.org/", "https://another.dev-null.org/", other.url
    assert problems(scan(linking(*links), external=True, external_allow=other.origin)) == []
    assert ask("SELECT count(*) FROM external_links WHERE state = 'unverified'") == [(2,)]


def test_each_spelling_of_a_url_is_requested_as_it_is_written(scan, serve):
    other = serve({"/hop": redirect("/c%2B%28"), "/latin": redirect("/caf\xe9")})
    other.otherwise = lambda request: reply(404 if request.path == "/a+b" else 200)(request)
    links = [other.url + path for path in ("a%2Bb", "a+b", "hop", "latin")]
    verdict = scan(linking(*links), external=True, external_allow=other.origin)
    assert problems(verdict) == [f"EXTERNAL-LINK-001 {other.url}a+b"]
    assert {"/a%2Bb", "/c%2B%28", "/caf%E9"} <= set(other.paths)


def test_an_emoji_host_is_requested(scan, serve):
    other = serve({})
    link = origin(other, "\N{SNOWMAN}")
    assert len(scan(linking(link), external=True, external_allow=link).failing) == 1
    assert other.requests[0].headers["host"].startswith("xn--n3h.")


def test_a_bad_certificate_or_a_reset_shows_that_the_network_is_up(scan, serve, ask):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    for other in (serve({}, tls), serve({"/": reset})):
        scan(linking(other.url), external=True, external_allow=other.origin)
        assert ask("SELECT state FROM external_links") == [("unverified",)]


def test_a_closed_port_does_not_give_up_the_hosts_other_port(scan, serve):
    other = serve({})
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{unused.getsockname()[1]}"
        links = [*(f"{closed}/{number}" for number in range(9)), other.url]
        verdict = scan(linking(*links), external=True, external_allow=[closed, other.origin])
    assert problems(verdict) == [f"EXTERNAL-LINK-001 {other.url}"]


def test_each_address_of_a_host_is_tried(scan, serve):
    other = serve({}, address="127.0.0.2")
    links = [f"{origin(other, 'two')}/{number}" for number in range(9)]
    assert (
        len(scan(linking(*links), external=True, external_allow=origin(other, "two"), retries=0).failing) == 9
    )


def test_a_domain_cookie_reaches_the_next_host_of_its_chain(scan, serve):
    other = serve({"/b": "ok"})
    cookies = ["wide=1; Domain=.web.dev-null.org", "narrow=1"]
    other.routes["/a"] = reply(302, Location=origin(other, "b") + "/b", Set_Cookie=cookies)
    scan(linking(origin(other) + "/a"), external=True, external_allow=[origin(other), origin(other, "b")])
    assert other.requests[1].headers["cookie"] == "wide=1"


def test_the_rest_of_the_domain_is_counted_and_then_checked(scan, serve):
    domain = serve({"/prices": "ok"})
    files, site = linking("/prices", "/gone"), {"public_origin": domain.url + "docs/"}
    assert [(row["count"], row["flag"]) for row in scan(files, **site).unchecked] == [(2, "--external")]
    assert problems(scan(files, external=True, **site)) == ["EXTERNAL-LINK-001 /../gone"]


def test_a_proxy_is_used(scan, serve, monkeypatch):
    proxy = serve({"/a": "ok"})
    monkeypatch.setenv("http_proxy", proxy.origin)
    scan(linking("http://far.dev-null.org/a"), external=True)
    assert proxy.paths == ["http://far.dev-null.org/a"]


def slow(request):
    time.sleep(2.2)
    reset(request)


def flaky_web(scan, serve, seed, count):
    """Returns the links that are gone, those that are reported, and the most requests that a host had at
    once.
    """
    web, chance, lock = serve({}), random.Random(seed), threading.Lock()
    open_now, most = Counter(), Counter()

    def counted(answer):
        def handle(request):
            host = request.headers["host"]
            with lock:
                open_now[host] += 1
                most[host] = max(most[host], open_now[host])
            time.sleep(0.002)
            with lock:
                open_now[host] -= 1
            answer(request)

        return handle

    hosts = [origin(web, f"h{number}") for number in range(50)]
    links = [f"{hosts[number % 50]}/{number}" for number in range(count)]
    gone, sound = set(links[::37]), reply(200, page(title="404 ways to find a fern", body="<h1>Ferns</h1>"))
    for number, link in enumerate(links):
        truth = reply(404) if link in gone else reply(403) if number % 11 == 0 else sound
        hiccups = [reply(429, Retry_After=0), reply(503), reset, reply(404), slow]
        first = chance.choices([*hiccups, truth], [20, 20, 20, 20, 1, 400])[0]
        web.routes[f"/{number}"] = counted(in_turn(first, truth))
    verdict = scan(linking(*links), external=True, external_allow=hosts, external_max_age="0", timeout="2s")
    return gone, {one.url for one in verdict.findings if one.severity != "info"}, max(most.values())


@pytest.mark.parametrize("seed", range(int(os.environ.get("FLAKY_WEBS", 2))))
def test_on_a_flaky_web_exactly_the_gone_links_fail(scan, serve, seed):
    gone, reported, most = flaky_web(scan, serve, seed, 2_000)
    assert reported == gone
    assert most <= 2
