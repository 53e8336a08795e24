"""An incomplete snapshot is compared as far as it was read."""

import random
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import SnapshotError
from tests.support.generated import generated_site
from tests.support.server import redirect, reset
from tests.support.sites import NOINDEX, ORIGIN, page, problems

PATHS = [f"/{number}" for number in range(30)]
PARTIAL = {"public_origin": ORIGIN, "allow_partial": True, "retries": 0}


def paths(rows):
    return [row["url"].removeprefix(ORIGIN) for row in rows]


@pytest.fixture
def release(serve):
    def release(before, after):
        for name, routes in (("old.duckdb", before), ("new.duckdb", after)):
            server = serve({"/": page(*PATHS)} | {path: page(title=path) for path in PATHS} | routes)
            crawlcontract.scan(server.url, snapshot=name, **PARTIAL)
        return crawlcontract.diff("old.duckdb", "new.duckdb")

    return release


def test_one_unread_page_hides_no_loss_and_is_none(release):
    verdict = release(
        {}, {"/0": reset, "/1": redirect("/0"), "/2": redirect("/0", 302), "/3": page(head=NOINDEX)}
    )
    assert problems(verdict) == ["DIFF-LOSS-INDEXABLE /2", "DIFF-LOSS-INDEXABLE /3"]
    assert paths(verdict.changes.unverified_urls) == ["/0", "/1"]


def test_a_diff_that_found_nothing_passes_only_within_the_threshold(release):
    assert not release({}, {"/0": reset}).failed
    with pytest.raises(
        SnapshotError, match="2 of the baseline's 31 URLs could not be compared, since the candidate"
    ):
        release({}, {"/0": reset, "/1": reset})
    Path("crawlcontract.toml").write_text("[diff]\nmax_indexable_url_loss_percent = 10")
    assert not crawlcontract.diff("old.duckdb", "new.duckdb").failed


def test_what_the_baseline_did_not_read_is_not_gained_and_is_in_doubt_only_if_it_is_gone(release):
    changes = release({"/0": reset, "/1": reset}, {"/1": page(head=NOINDEX)}).changes
    assert (changes.gained_urls, changes.lost_urls, paths(changes.unverified_urls)) == ([], [], ["/1"])


@pytest.mark.parametrize("is_live", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_part_of_a_site_never_differs_from_the_whole(scan, serve, seed, is_live):
    files, chance = generated_site(seed), random.Random(seed)
    limit = chance.choice([{"max_pages": chance.randint(2, 8)}, {"max_depth": 0}])
    url = serve(files).url
    for name, more in (("whole.duckdb", {}), ("part.duckdb", limit)):
        settings = PARTIAL | more | {"snapshot": name}
        verdict = crawlcontract.scan(url, **settings) if is_live else scan(files, **settings)
    assert not verdict.complete
    for baseline, candidate in (("whole.duckdb", "part.duckdb"), ("part.duckdb", "whole.duckdb")):
        verdict = crawlcontract.check(candidate, baseline=baseline)
        assert [one for one in problems(verdict) if one.startswith("DIFF")] == []
        assert verdict.changes.lost_urls + verdict.changes.gained_urls + verdict.changes.changed_urls == []


def test_an_unread_image_puts_no_page_in_doubt(release):
    verdict = release({}, {"/": page(*PATHS[2:], body="<img src=/i.png>"), "/i.png": reset})
    assert (verdict.failed, verdict.changes.unverified_urls) == (True, [])


@pytest.mark.parametrize(("hidden", "rule"), [(1, "DIFF-LOSS-PAGE"), (5, "DIFF-LOSS-INDEXABLE")])
def test_a_sample_fails_for_a_pattern_and_not_for_one_page(serve, hidden, rule):
    many = {f"/p{number}": page(title=number) for number in range(120)}
    server = serve(many | {"/": page(*many)})
    crawlcontract.scan(server.url, snapshot="old.duckdb", **PARTIAL)
    server.routes |= {f"/p{number}": page(head=NOINDEX) for number in range(hidden)}
    crawlcontract.scan(server.url, max_pages=10, **PARTIAL)
    verdict = crawlcontract.check("crawlcontract.duckdb", baseline="old.duckdb")
    assert {one.split()[0] for one in problems(verdict)} == {rule}


def test_the_entry_and_its_links_get_the_budget_before_the_baselines_urls(serve):
    server = serve(dict.fromkeys(PATHS, page()) | {"/": redirect("/start"), "/start": page(*PATHS)})
    crawlcontract.scan(server.url, snapshot="old.duckdb", **PARTIAL)
    server.routes["/start"] = page("/gone", *PATHS)
    verdict = crawlcontract.scan(server.url, baseline="old.duckdb", max_pages=5, **PARTIAL)
    assert problems(verdict) == ["LINK-TARGET-001 /gone"]
