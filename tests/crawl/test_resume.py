import random
import resource
import signal
import subprocess
from collections import Counter
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

import crawlcontract
from crawlcontract.fetch.journal.file import RecordFile
from crawlcontract.model.errors import InputError, ScanError, SnapshotError
from crawlcontract.reports.data import json_report
from tests.support.browser import needs_browser
from tests.support.command import COMMAND, refusal, run
from tests.support.generated import generated_site
from tests.support.server import in_turn, redirect, reply, reset
from tests.support.sites import NOINDEX, ORIGIN, many_pages, page, problems

KEPT = Path("crawlcontract.duckdb.resume")
TOKEN = "Zk9x/Qm2+Lw8VtR4pYs7Ab=="
SLOTS = 2
STOPS = ["kill", "interrupt", "away", "full disk"]


def kept_text():
    records = RecordFile.existing(KEPT)
    return KEPT.read_bytes() + b"".join(record for _, record in records.records())


class Crawled:
    """A site full of faults, which echoes the scan's secret, and whose scan can be stopped at any request."""

    def __init__(self, serve, seed, flag):
        self.other = serve({f"/{number}": page() for number in range(1, 12)})
        files = generated_site(seed)
        files["index.html"] += page(
            f"/p0.html?t={quote(TOKEN, safe='')}", *(f"{self.other.url}{n}" for n in range(12))
        )
        files |= {name: text for name, text in many_pages(8).items() if name != "index.html"}
        if flag == "--render":
            files |= {f"p{n}.html": '<!doctype html><body><script src="/app.js"></script>' for n in range(5)}
            files["app.js"] = """const next = +location.pathname[2] + 1;
                document.body.innerHTML = `<h1>Page ${next}</h1><a href="/p${next}.html#gone">Next</a>
                    <a href="/p${next + 1}.html">Later</a>`"""
        self.server = serve(files)
        self.command = [
            "scan",
            self.server.url,
            "--public-origin",
            ORIGIN,
            "--header",
            f"X-Token: {TOKEN}",
            "--format",
            "json",
        ]
        self.command += [
            "--concurrency",
            str(SLOTS),
            "--external-allow",
            self.other.origin,
            *filter(None, [flag]),
        ]

    def take_requests(self):
        requests = [(one.server_port, path) for one in (self.server, self.other) for path in one.paths]
        self.server.requests.clear()
        self.other.requests.clear()
        return Counter(requests)

    def stop(self, how, at):
        turn = count(1)

        def stopping(answer_for):
            def answer(path):
                if (number := next(turn)) >= at and how == "away":
                    return reset
                if number == at and how == "full disk":
                    size = KEPT.stat().st_size if KEPT.exists() else 1_500
                    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size + 50, size + 50))
                elif number == at:
                    process.send_signal(signal.SIGKILL if how == "kill" else signal.SIGINT)
                return answer_for(path)

            return answer

        with pytest.MonkeyPatch.context() as patch:
            for server in (self.server, self.other):
                patch.setattr(server, "answer_for", stopping(server.answer_for))
            process = subprocess.Popen(
                [*COMMAND, *self.command, "--retries", "0"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
            )
            return process.communicate(timeout=100)[1], process.returncode


@pytest.mark.parametrize(
    ("seed", "flag"),
    [
        *((seed, None) for seed in range(12)),
        *((seed, "--external") for seed in range(12, 16)),
        *(pytest.param(seed, "--render", marks=needs_browser) for seed in range(16, 20)),
    ],
)
def test_a_crawl_that_is_stopped_anywhere_resumes_to_the_unbroken_report(serve, seed, flag):
    site, how = Crawled(serve, seed, flag), STOPS[seed % 4]
    unbroken = run(*site.command, "--snapshot", "unbroken.duckdb")
    needed = site.take_requests()
    # A dead external host is no reason to stop, so only the site's own server goes away.
    last = sum(
        times for (port, _), times in needed.items() if how != "away" or port == site.server.server_port
    )
    said, code = site.stop(how, at=random.Random(seed).randint(last - 12 if flag else 12, last - 1))
    spent = site.take_requests()

    assert code == {"kill": -signal.SIGKILL, "interrupt": 130}.get(how, 2), said
    assert not Path("crawlcontract.duckdb").exists()
    assert how == "kill" or "--resume" in said
    assert b"Zk9x" not in kept_text()
    resumed = run(*site.command, "--resume")
    assert (resumed.returncode, resumed.stdout) == (1, unbroken.stdout)
    assert sorted(path.name for path in Path().iterdir()) == ["crawlcontract.duckdb", "unbroken.duckdb"]
    if how in ("kill", "interrupt"):
        wasted = (spent + site.take_requests()) - needed
        assert wasted.total() <= (8 if flag else 4) * SLOTS  # what was under way


def stopped(serve, routes=None, **settings):
    """A site whose scan has stopped at /b, which works from then on."""
    server = serve(
        {"/": page("/a", "/b", "/c"), "/a": page(), "/b": reset, "/c": page("/gone")} | (routes or {})
    )
    with pytest.raises(ScanError, match="/b cannot be fetched") as stop:
        crawlcontract.scan(server.url, retries=0, **settings)
    assert "--resume" in stop.value.__notes__[0]
    server.routes["/b"] = page()
    server.requests.clear()
    return server


def test_only_what_is_unanswered_is_asked_for_and_a_5xx_is_no_answer(serve):
    server = stopped(serve, {"/a": reply(500)})
    assert KEPT.stat().st_mode & 0o077 == 0
    server.routes["/a"] = page()
    assert problems(crawlcontract.scan(server.url, resume=True)) == ["LINK-TARGET-001 /gone"]
    assert sorted(server.paths) == ["/", "/a", "/b"]


def test_a_torn_file_is_used_up_to_the_tear_or_refused_by_name(serve):
    server = stopped(serve)
    whole, chance = KEPT.read_bytes(), random.Random(1)
    unbroken = json_report(crawlcontract.scan(server.url))
    cuts = [0, 10, 50, len(whole) - 1, *chance.sample(range(len(whole)), 3)]
    asked = []
    for torn in (*(whole[:cut] for cut in cuts), whole[:-200] + bytes(8) + whole[-192:], whole + b"\xff" * 9):
        KEPT.write_bytes(torn)
        server.requests.clear()
        assert json_report(crawlcontract.scan(server.url, resume=True)) == unbroken
        asked.append(len(server.requests))
    assert asked[0] > asked[3] == 3 > asked[-1]
    KEPT.write_text("my notes")
    for resume in (True, False):
        with pytest.raises(SnapshotError, match=KEPT.name):
            crawlcontract.scan(server.url, resume=resume)
    assert KEPT.read_text() == "my notes"


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"exclude": "/c"}, "--exclude"),
        ({"header": "Accept-Language: de"}, "--header"),
        ({"public_origin": ORIGIN}, "--public-origin"),
    ],
)
def test_another_scope_is_refused_by_its_flag_and_costs_nothing(serve, settings, name):
    server = stopped(serve)
    before = KEPT.read_bytes()
    with pytest.raises(InputError, match=f"differed in {name}[.]"):
        crawlcontract.scan(server.url, resume=True, **settings)
    with pytest.raises(InputError, match="the URL"):
        crawlcontract.scan(server.url + "a", resume=True)
    with pytest.raises(ScanError, match="entry"):
        crawlcontract.scan(server.url + "mistyped")
    with pytest.raises(SnapshotError, match="mistyped"):
        crawlcontract.scan(server.url, baseline="mistyped.duckdb")
    assert KEPT.read_bytes() == before


def test_a_renewed_secret_takes_the_old_ones_place(serve):
    def guarded(request):
        reply(200 if request.path.endswith(request.headers["Cookie"][3:]) else 403, page())(request)

    routes = {
        "/a": reply(200, page("/b", "/c"), Set_Cookie="other=given-9931-value"),
        "/b": reset,
        "/d": guarded,
    }
    server = stopped(serve, routes | {"/c": page()}, header="Cookie: id=first-7731-value")
    assert b"-value" not in kept_text()
    server.routes["/b"] = page("/d?id=later%2B7732-value")
    assert problems(crawlcontract.scan(server.url, resume=True, header="Cookie: id=later%2B7732-value")) == []
    assert server.paths == ["/", "/b", "/d?id=later%2B7732-value", "/"]


@pytest.mark.parametrize(
    "body",
    [
        page("ftp://bob:hunter2@host/"),
        page("//bob:hunter2 x@host/"),
        page("ftp://bob:hunter2&#64;host/"),
        page(body=quote(quote(TOKEN, safe=""))),
        page(body=TOKEN).encode("utf-16"),
    ],
)
def test_an_answer_whose_secret_cannot_be_taken_out_is_not_kept(serve, body):
    server = stopped(serve, {"/a": body}, header=f"X-Token: {TOKEN}")
    assert not any(secret in kept_text().replace(b"\0", b"") for secret in (b"Zk9x", b"hunter2"))
    crawlcontract.scan(server.url, resume=True, header=f"X-Token: {TOKEN}")
    assert sorted(server.paths) == ["/", "/a", "/b"]


def test_a_fresh_cookie_goes_on_from_where_the_session_ended(serve):
    routes = {
        "/": page("/a"),
        "/a": page("/b"),
        "/b": page("/c"),
        "/c": page(),
        "/login": page(body="<input type=password>"),
    }
    server = serve(routes | {"/b": redirect("/login", 302)})
    with pytest.raises(ScanError, match="session seems to have ended"):
        crawlcontract.scan(server.url, header="Cookie: id=1")
    server.routes |= routes
    server.requests.clear()
    assert crawlcontract.scan(server.url, resume=True, header="Cookie: id=2").pages == 4
    assert server.paths == ["/", "/b", "/c", "/"]


@pytest.mark.parametrize("status", [401, 500])
def test_kept_answers_do_not_pass_a_site_whose_entry_no_longer_works(serve, status):
    server = stopped(serve)
    server.routes["/"] = reply(status)
    with pytest.raises(ScanError, match=f"entry URL .* returns {status}"):
        crawlcontract.scan(server.url, resume=True)
    assert KEPT.exists()


def test_a_page_that_could_not_be_parsed_is_asked_for_again(serve):
    server = serve({"/": page("/a"), "/a": reply(200, "<html><p></html>", "application/xhtml+xml")})
    assert "--resume" in refusal("scan", server.url)
    server.routes["/a"] = page()
    assert crawlcontract.scan(server.url, resume=True).pages == 2


def test_with_nothing_kept_it_starts_from_the_beginning_and_says_so(serve):
    result = run("scan", serve({"/": page()}).url, "--resume")
    assert result.returncode == 0
    assert "nothing to resume" in result.stderr


def test_a_session_that_ends_without_a_redirect_is_noticed_on_resuming_and_at_the_end(serve):
    closed = reply(200, page(title="Login required", head=NOINDEX))
    server = stopped(serve, header="Cookie: id=1")
    server.routes["/"] = closed
    with pytest.raises(ScanError, match="session seems to have ended"):
        crawlcontract.scan(server.url, resume=True, header="Cookie: id=1")
    assert KEPT.exists()
    server.routes |= {"/": in_turn(reply(200, page("/a")), closed), "/a": closed}
    with pytest.raises(ScanError, match="session seems to have ended"):
        crawlcontract.scan(server.url, header="Cookie: id=1")
    assert not KEPT.exists()
