"""What counts as fixed, what an exclusion excuses, and what `check` can repeat."""

from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import InputError
from tests.support.command import run
from tests.support.server import reply
from tests.support.sites import page, problems, write

SITE = {
    "index.html": page("/blog/", "/docs/"),
    "blog/index.html": page("/blog/gone", "/lost", title="Blog"),
    "docs/index.html": page("/docs/gone", title="Docs"),
}
MENDED = SITE | {"docs/index.html": page(title="Docs")}
KNOWN = Path("crawlcontract-known.txt")


def accepted(*flags):
    run("accept", "crawlcontract.duckdb", *flags)
    return sorted(line.split()[1] for line in KNOWN.read_text().splitlines() if "LINK" in line)


@pytest.mark.parametrize("narrower", [{"exclude": "/blog/**"}, {"path_prefix": "/docs/"}])
def test_a_narrower_scan_drops_nothing_that_it_could_not_see(scan, narrower):
    scan(SITE)
    assert accepted() == ["/blog/gone", "/docs/gone", "/lost"]
    scan(SITE | {"docs/gone.html": page(title="Back")}, **narrower)
    assert accepted() == accepted("--prune") == ["/blog/gone", "/lost"]
    scan(MENDED | {"blog/index.html": page("/blog/gone", title="Blog")})
    assert accepted() == ["/blog/gone"]


def test_a_scan_of_the_same_narrow_scope_drops_what_is_fixed(scan):
    scan(SITE, exclude="/blog/**")
    assert accepted() == ["/docs/gone"]
    scan(MENDED, exclude="/blog/**")
    assert accepted() == []


def test_what_robots_txt_now_hides_is_not_fixed(serve):
    def scan_and_accept(pages, robots):
        routes = {"/" + name.removesuffix("index.html"): text for name, text in pages.items()}
        crawlcontract.scan(serve(routes | {"robots.txt": "User-agent: *\n" + robots}).url)
        return accepted()

    assert scan_and_accept(SITE, "") == ["/blog/gone", "/docs/gone", "/lost"]
    assert scan_and_accept(SITE, "Disallow: /blog/") == ["/blog/", "/blog/gone", "/docs/gone", "/lost"]
    KNOWN.unlink()
    assert "/docs/gone" in scan_and_accept(SITE, "Disallow: /blog/")
    assert "/docs/gone" not in scan_and_accept(MENDED, "Disallow: /blog/")


def test_a_finding_that_the_policy_now_excuses_is_not_fixed(scan):
    KNOWN.write_text("CC-LINK-TARGET-001 /lost\nCC-LINK-TARGET-001 /docs/gone")
    policy = "[[exclusions]]\nrule_id = 'CC-LINK-TARGET-001'\nurl_pattern = '/lost'\nreason = 'Later'"
    write(".", {"crawlcontract.toml": policy})
    verdict = scan(MENDED, known=KNOWN)
    assert (verdict.excluded, [entry.url for entry in verdict.fixed]) == (1, ["/docs/gone"])


def test_without_a_scope_only_the_excluded_url_is_unknown(scan):
    KNOWN.write_text("CC-LINK-TARGET-001 /blog/gone\nCC-LINK-TARGET-001 /docs/gone")
    assert [entry.url for entry in scan(MENDED, exclude="/blog/**", known=KNOWN).fixed] == ["/docs/gone"]


def test_what_a_narrower_scan_lacks_of_its_baseline_is_not_fixed(scan):
    scan(SITE, snapshot="old.duckdb")
    assert scan(SITE, baseline="old.duckdb", exclude="/blog/**").fixed == []
    assert crawlcontract.check("crawlcontract.duckdb").fixed == []


def test_an_external_link_is_fixed_only_if_it_works(scan, serve):
    other = serve({"/busy%2B": reply(403), "/busy+": reply(403), "/back": "ok"})
    KNOWN.write_text(f"CC-EXTERNAL-LINK-001 {other.url}busy+\nCC-EXTERNAL-LINK-001 {other.url}back")
    files = {"index.html": page(other.url + "busy%2B", other.url + "back")}
    verdict = scan(files, known=KNOWN, external=True, external_allow=other.origin)
    assert [entry.url for entry in verdict.fixed] == [other.url + "back"]


def test_an_exclusion_with_a_key_excuses_that_finding_alone(scan):
    policy = "[[exclusions]]\nrule_id = 'CC-HOST-RULE-001'\nurl_pattern = '/'\nkey = '/a'\nreason = 'Later'"
    write(".", {"crawlcontract.toml": policy})
    verdict = scan({"index.html": page(), "_redirects": "/a nowhere\n/b nowhere"})
    assert [one.key for one in verdict.findings if one.severity == "warning"] == ["/b"]


EXCUSE = "[[exclusions]]\nrule_id = 'CC-DIFF-*'\nurl_pattern = '/blog/'\nreason = 'Closed'\n"


@pytest.mark.parametrize(
    ("then", "now", "needs_baseline"),
    [
        ("", "[diff]\nmax_indexable_url_loss_percent = 90", True),
        ("", "[diff]\nallow_lost = ['/blog/']", True),
        ("", "[params.CC-DIFF-LOSS-SECTION]\nmin_pages = 1", True),
        ("[rules]\nCC-DIFF-LOSS-LINKS = 'off'", "[rules]", True),
        ("", "[rules]\nCC-DIFF-LOSS-INDEXABLE = 'off'", True),
        (EXCUSE, "exclusions = []", True),
        ("", EXCUSE, False),
        ("", "[rules]\nCC-DIFF-LOSS-INDEXABLE = 'warning'\n[crawlers]\nallow = ['bingbot']", False),
    ],
)
def test_check_needs_the_baseline_where_a_diff_rule_could_find_more(scan, then, now, needs_baseline):
    write(".", {"then.toml": then, "now.toml": now})
    scan({"index.html": page("/blog/"), "blog/index.html": page(title="Blog")}, snapshot="old.duckdb")
    scan({"index.html": page()}, baseline="old.duckdb", policy="then.toml")
    again = crawlcontract.check("crawlcontract.duckdb", "now.toml", baseline="old.duckdb")
    if needs_baseline:
        with pytest.raises(InputError, match="--baseline"):
            crawlcontract.check("crawlcontract.duckdb", "now.toml")
    else:
        assert problems(crawlcontract.check("crawlcontract.duckdb", "now.toml")) == problems(again)


def test_the_audit_says_when_it_judged_no_page(scan):
    write(".", {"crawlcontract.toml": "[rules]\n'CC-AUDIT-*' = 'error'"})
    verdict = scan({"index.html": page(), "robots.txt": "User-agent: *\nDisallow: /"})
    assert ("CC-AUDIT-TITLE-001", "no page is indexable, so it judged none", True) in verdict.not_evaluated


def test_the_findings_of_a_hosts_rules_are_not_fixed_by_naming_another_host(scan):
    files = {"index.html": page(), "_redirects": "/old /gone 301"}
    scan(files, host="netlify")
    run("accept", "crawlcontract.duckdb")
    assert scan(files, host="github-pages", known=KNOWN).fixed == []
