import random
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import SnapshotError
from tests.support.generated import generated_site
from tests.support.server import redirect
from tests.support.sites import NOINDEX, ORIGIN, canonical, page, problems

HOME = {"index.html": page()}


@pytest.fixture
def release(scan):
    def release(before, after, **settings):
        scan(HOME | before, snapshot="old.duckdb", **settings)
        scan(HOME | after, snapshot="new.duckdb", **settings)
        return crawlcontract.diff("old.duckdb", "new.duckdb")

    return release


def paths(rows):
    return [row["url"].removeprefix(ORIGIN) for row in rows]


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_against_itself_has_no_change(scan, seed):
    scan(generated_site(seed))
    verdict = crawlcontract.diff("crawlcontract.duckdb", "crawlcontract.duckdb")
    assert (verdict.findings, any(vars(verdict.changes).values())) == ([], False)


@pytest.mark.parametrize("seed", range(6))
def test_lost_moved_and_kept_urls_add_up(release, seed):
    before, chance = generated_site(seed), random.Random(seed)
    after = {name: text for name, text in before.items() if chance.random() < 0.7} | generated_site(seed + 1)
    changes = release(
        before, after | {"_redirects": "/a/* /b/:splat 301\n/c/* / 302"}, host="netlify"
    ).changes
    old, new = (
        crawlcontract.query(f"{name}.duckdb", "SELECT url, stable_url FROM pages WHERE indexable")
        for name in ("old", "new")
    )
    kept = paths(
        a for a in old if any(a["url"] == b["url"] or a["stable_url"] == b["stable_url"] for b in new)
    )
    assert sorted(paths(changes.lost_urls) + paths(changes.moved_urls) + kept) == sorted(paths(old))


@pytest.mark.parametrize(("lost", "failed"), [(1, False), (2, True)])
def test_a_loss_of_exactly_the_threshold_passes_and_gains_offset_nothing(release, lost, failed):
    before = {f"{number}.html": page() for number in range(19)}
    verdict = release(before, {f"{number}.html": page() for number in range(lost, 30)})
    assert (len(verdict.changes.lost_urls), verdict.failed) == (lost, failed)


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        ({}, "gone"),
        ({"a.html": page(head=NOINDEX)}, "noindex"),
        ({"a.html": page(head=canonical("/"))}, "canonicalized"),
        ({"a.html": page(), "robots.txt": "User-agent: *\nDisallow: /a"}, "blocked"),
        ({"b.html": page(), "_redirects": "/a /b 302"}, "temporary redirect"),
        ({"_redirects": "/a / 301"}, "gone"),
    ],
)
def test_a_loss_has_its_cause(release, after, cause):
    assert [row["cause"] for row in release({"a.html": page()}, after).changes.lost_urls] == [cause]


@pytest.mark.parametrize(
    ("after", "successor"),
    [
        ({"b.html": page(), "_redirects": "/a /b 301"}, "/b"),
        ({"b/a.html": page(), "_redirects": "/:name /b/:name 301"}, "/b/a"),
        ({"b.html": page(), "a.html": '<meta http-equiv="refresh" content="0; url=/b">'}, "/b"),
        ({"a.html": page(head=canonical("/a.html"))}, "/a.html"),
    ],
)
def test_a_move_is_no_loss(release, after, successor):
    changes = release({"a.html": page()}, after).changes
    assert (changes.lost_urls, changes.gained_urls) == ([], [])
    assert changes.moved_urls == [{"url": ORIGIN + "/a", "moved_to": ORIGIN + successor}]


def test_a_redirect_is_suggested_where_the_content_lives_on(release):
    changes = release({"a.html": page(body="Ferns")}, {"b.html": page(title="New", body="Ferns")}).changes
    assert changes.lost_urls[0]["suggestion"] == ORIGIN + "/b"


def test_a_change_names_its_fields_and_removed_anchors(release):
    before, after = page(title="Old", body='<p id="x">Text</p>'), page(title="New", body="<pre>Text</pre>")
    assert release({"a.html": before}, {"a.html": after}).changes.changed_urls == [
        {
            "url": ORIGIN + "/a",
            "fields": ["title", "structure", "anchors"],
            "removed_anchors": ["x"],
            "values": [{"field": "title", "old": '"Old"', "new": '"New"'}],
        }
    ]


def test_a_live_scan_asks_for_the_baselines_urls(scan, serve):
    scan({"index.html": page("/a"), "a.html": page()}, snapshot="old.duckdb")
    server = serve({"/": page("/b"), "/b": page(), "/a": redirect("/b")})
    crawlcontract.scan(server.url, public_origin=ORIGIN)
    [lost] = crawlcontract.diff("old.duckdb", "crawlcontract.duckdb").changes.lost_urls
    assert (lost["cause"], "scan --baseline" in lost["detail"]) == ("unverified", True)
    changes = crawlcontract.scan(server.url, public_origin=ORIGIN, baseline="old.duckdb").changes
    assert (changes.lost_urls, paths(changes.moved_urls)) == ([], ["/a"])


def test_only_new_findings_fail(scan):
    scan({"index.html": page("/stays", "/fixed")}, snapshot="old.duckdb")
    before = Path("old.duckdb").read_bytes()
    verdict = scan({"index.html": "\n" + page("/fresh", "/stays")}, baseline="old.duckdb", fail_on_new=True)
    assert problems(verdict) == ["LINK-TARGET-001 /fresh", "LINK-TARGET-001 /stays"]
    assert [f.relative_url for f in verdict.failing] + [entry.url for entry in verdict.fixed] == [
        "/fresh",
        "/fixed",
    ]
    assert Path("old.duckdb").read_bytes() == before


def test_a_fingerprint_survives_lines_and_hosts(scan):
    one = scan({"index.html": page("/gone", "/other")}).findings
    other = scan({"index.html": page("/a", "/gone")}, public_origin="https://preview.example.org").findings
    assert one[0].fingerprint == other[1].fingerprint != one[1].fingerprint


def test_another_site_is_refused(scan, demo):
    scan({"index.html": page()}, public_origin="https://example.org")
    for pair in (("crawlcontract.duckdb", demo), (demo, "crawlcontract.duckdb")):
        with pytest.raises(SnapshotError, match="same --public-origin"):
            crawlcontract.diff(*pair)


def test_a_fingerprint_survives_a_previews_folder(scan):
    verdicts = (scan({"index.html": page("gone")}, public_origin=f"{ORIGIN}/pr-{n}/") for n in (1, 2))
    assert len({verdict.findings[0].fingerprint for verdict in verdicts}) == 1


def test_a_baseline_does_not_loosen_a_known_file_unasked(scan):
    files = {"index.html": page("/gone")}
    scan(files, snapshot="old.duckdb")
    Path("known.txt").touch()
    assert scan(files, known="known.txt", baseline="old.duckdb").failed
    assert not scan(files, known="known.txt", baseline="old.duckdb", fail_on_new=True).failed


def test_what_lies_outside_the_prefix_is_not_lost(scan):
    files = HOME | {"blog.html": page(), "docs/index.html": page("/", "/blog")}
    scan(files, snapshot="old.duckdb")
    assert problems(scan(files, baseline="old.duckdb", path_prefix="/docs/")) == []


def test_a_page_behind_a_proxy_rule_is_unverified(release):
    changes = release({"a.html": page()}, {"_redirects": "/a https://example.org/a 200"}).changes
    assert [row["cause"] for row in changes.lost_urls] == ["unverified"]


@pytest.mark.parametrize(("source", "moved"), [("/blog/:path*", []), ("/blog/:path(.*)", ["/blog/x/"])])
def test_a_diff_evaluates_host_rules_as_the_scan_does(release, scan, source, moved):
    rules = {"vercel.json": f'{{"redirects": [{{"source": "{source}", "destination": "/news/:path"}}]}}'}
    after = {"news/x/index.html": page()} | rules
    apart = release({"blog/x/index.html": page()}, after, host="vercel").changes
    together = scan(HOME | after, host="vercel", baseline="old.duckdb").changes
    assert paths(apart.moved_urls) == paths(together.moved_urls) == moved
