import re
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.api import configure
from crawlcontract.model.errors import CrawlContractError, QueryError
from tests.support.command import refusal
from tests.support.sites import ORIGIN, page, problems, write

HEADER = '/*\nid = "SHOP-001"\nversion = 3\nseverity = "error"\ntitle = "Shop"\n{more}*/\n'


def rule(sql, more=""):
    return write("rules", {"shop.sql": HEADER.format(more=more) + sql})


@pytest.mark.parametrize(
    ("sql", "more", "message"),
    [
        (
            "SELECT url, 'x' AS message\nFROM page",
            "",
            "shop.sql:8: there is no relation `page`. Did you mean `pages`?",
        ),
        (
            "SELECT url,\ntitel AS message FROM pages",
            "",
            "shop.sql:8: there is no column `titel`. Did you mean `title`?",
        ),
        ("SELECT url FROM pages", "", "shop.sql:7: the query must return a column named `message`"),
        (
            "SELECT url, 'x' AS message FROM pages\nWHERE inlinks < getvariable('min_links')",
            "params.min_inlinks = 2\n",
            "shop.sql:9: there is no parameter `min_links` under [params]. Did you mean `min_inlinks`?",
        ),
        ("DELETE FROM pages", "", "a rule is one SELECT"),
        ("SELECT 1; SELECT 2", "", "a rule is one SELECT"),
        ("SELEKT url FROM pages", "", "shop.sql"),
        ("SELECT * FROM read_csv('a.csv')", "", "cannot call `read_csv`"),
        ("SELECT url, 'x' AS message FROM baseline.pages", "", 'kind = "diff"'),
        ("SELECT 1", 'why = "/admin/**"\n', "shop.sql:6: `/*` inside the header"),
        ("SELECT 1", 'need = ["assets"]\n', "unknown key `need`. Did you mean `needs`?"),
        ("SELECT 1", 'needs = ["asset"]\n', "Did you mean `assets`?"),
    ],
)
def test_a_mistake_is_found_before_any_request(serve, sql, more, message):
    server = serve({"/": page()})
    with pytest.raises(CrawlContractError, match=re.escape(message)):
        crawlcontract.scan(server.url, rules=rule(sql, more))
    assert server.paths == []


def test_rows_become_one_finding_for_each_url_and_key(scan):
    sql = """SELECT source AS url, target AS key, 'Leaves' AS message, 'declared' AS role, line, region
             FROM edges WHERE target LIKE '%.org/%'"""
    verdict = scan({"index.html": page(*(f"https://example.org/{name}" for name in "aba"))}, rules=rule(sql))
    assert [(f.key[-1], [s.place for s in f.sources], f.evidence) for f in verdict.failing] == [
        ("a", ["index.html:3", "index.html:5"], {"region": "body"}),
        ("b", ["index.html:4"], {"region": "body"}),
    ]


def test_a_rule_that_fails_on_data_is_named_and_leaves_no_snapshot(scan):
    with pytest.raises(QueryError, match=r"shop\.sql failed: Conversion Error"):
        scan({"index.html": page()}, rules=rule("SELECT url, title::INTEGER AS message FROM pages"))
    assert not Path("crawlcontract.duckdb").exists()


def test_a_rule_needs_its_extract(scan):
    sql = "SELECT url, 'No price' AS message FROM pages ANTI JOIN extracts USING (url)"
    rules = rule(sql, 'needs = ["extract:price"]\n')
    files = {"index.html": page("/a", body='<b class="price">1</b>'), "a.html": page()}
    assert "SHOP-001" in [gap.subject for gap in scan(files, rules=rules).not_evaluated]
    Path("crawlcontract.toml").write_text('[scan]\nrules = "rules"\n[extract]\nprice = "b.price"')
    assert problems(scan(files)) == ["SHOP-001 /a"]


def test_a_diff_rule_reads_both_snapshots(scan):
    sql = """SELECT url, 'Was ' || old.title AS message
             FROM baseline.pages old JOIN candidate.pages new USING (url) WHERE old.title <> new.title"""
    rules = rule(sql, 'kind = "diff"\n')
    assert problems(scan({"index.html": page(title="Old")}, snapshot="old.duckdb", rules=rules)) == []
    scan({"index.html": page(title="New")})
    [finding] = crawlcontract.diff("old.duckdb", "crawlcontract.duckdb", rules=rules).findings
    assert (finding.url, finding.message) == (ORIGIN + "/", "Was Old")


def test_a_snapshot_keeps_its_rules_and_a_scan_says_which_are_left_out(scan):
    scan({"index.html": page()}, rules=rule("SELECT url, 'x' AS message FROM pages"))
    Path("rules").rename("crawlcontract-rules")
    assert problems(crawlcontract.check("crawlcontract.duckdb")) == ["SHOP-001 /"]
    assert "crawlcontract-rules is not read" in configure().notices[0]


def test_a_mistake_in_a_fixtures_policy_is_named():
    case = '[[case]]\nname = "a"\nexpect = ["/"]\nfiles = {}\npolicy.diff.allow_lost = ["x"]'
    write(rule("SELECT url, 'x' AS message FROM pages"), {"shop.toml": case})
    assert "shop.toml: `diff.allow_lost`" in refusal("rules", "test", "--rules", "rules")


def test_settings_beside_a_configuration_are_not_dropped():
    with pytest.raises(CrawlContractError, match="`fail_on`"):
        crawlcontract.check("crawlcontract.duckdb", configure(), fail_on="info")


def test_an_extract_that_matches_nothing_is_said(scan):
    Path("crawlcontract.toml").write_text('[extract]\nprice = "b.pirce"\ntitle = "title"')
    assert scan({"index.html": page()}).notices == ["The extract `price` matches nothing on any page."]
