import re
from collections import Counter
from pathlib import Path

import pytest
from lxml import html

import crawlcontract
from crawlcontract.config.rule import bundled_rules
from crawlcontract.model.errors import CrawlContractError
from tests.support.command import run
from tests.support.sites import page, problems, write

THIN = """/*
id = "THIN-001"
version = 1
severity = "error"
title = "Thin"
[params]
min_words = 1
*/
SELECT url, 'Thin' AS message FROM pages WHERE word_count < getvariable('min_words')"""
MANUAL = Path("/usr/share/doc/python3.11/html")


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ("[params.THIN-001]\nmin_word = 5", "Did you mean `min_words`"),
        ("[params.THIN-001]\nmin_words = 'many'", "must be a number"),
        ("[params.THICK-001]\nmin_words = 5", "unknown rule"),
        ("[rules]\n'NOTHING-*' = 'off'", "unknown rule"),
        ("[crawlers]\nallow = ['GPTBot']\ndeny = ['gptbot']", "both"),
    ],
)
def test_a_mistake_in_the_policy_is_named(scan, policy, words):
    write(".", {"ours/thin.sql": THIN, "crawlcontract.toml": policy})
    with pytest.raises(CrawlContractError, match=words):
        scan({"index.html": page()}, rules="ours")


def test_a_rule_cannot_read_a_private_schema(scan):
    write(".", {"ours/thin.sql": THIN.replace("FROM pages", "FROM facts.documents")})
    with pytest.raises(CrawlContractError, match=r"private.*`pages`"):
        scan({"index.html": page()}, rules="ours")


def test_a_rules_own_setting_wins_over_its_familys_and_a_family_can_be_excluded(scan):
    policy = "[rules]\n'CC-AUDIT-HEADING-001' = 'off'\n'CC-AUDIT-*' = 'warning'\n"
    policy += "[[exclusions]]\nrule_id = 'CC-AUDIT-*'\nurl_pattern = '/a'\nreason = 'A draft'"
    write(".", {"crawlcontract.toml": policy})
    verdict = scan({"index.html": page("/a"), "a.html": page(title="A")})
    assert (problems(verdict), verdict.notices) == (["AUDIT-DESCRIPTION-001 /"], [])


def test_the_default_that_a_rule_has_in_a_bare_connection_is_its_headers():
    for rule in bundled_rules():
        defaults = re.findall(r"coalesce\(getvariable\('(\w+)'\), ([\d.]+)\)", rule.sql)
        assert {name: float(value) for name, value in defaults} == rule.header.params, rule.id


def test_explain_names_who_is_kept_out(scan):
    scan({"index.html": page(), "robots.txt": "User-agent: CCBot\nUser-agent: Oddbot\nDisallow: /"})
    assert "CCBot, Oddbot  robots.txt:3" in run("explain", "crawlcontract.duckdb", "/").stdout


@pytest.mark.skipif(not MANUAL.exists(), reason="python3.11-doc is not installed")
def test_the_audit_of_the_python_manual_equals_a_count_from_its_files():
    # Debian's canonicals name file: URLs, which would leave no page indexable.
    texts = {
        path.relative_to(MANUAL): re.sub('<link rel="canonical"[^>]*>', "", path.read_text())
        for path in MANUAL.rglob("*.html")
    }
    write(
        ".",
        {
            "crawlcontract.toml": (
                "[rules]\n'CC-AUDIT-*' = 'warning'\n[params.CC-AUDIT-WEIGHT-001]\nmax_bytes = 20_000"
            )
        },
    )
    images = {path.relative_to(MANUAL): path.read_bytes() for path in MANUAL.glob("_images/*")}
    verdict = crawlcontract.scan(write("site", texts | images), public_origin="https://example.com")
    trees = [html.fromstring(text.encode()) for text in texts.values()]

    def values(xpath):
        return Counter(" ".join(tree.xpath(f"string({xpath})").split()) for tree in trees)

    def shared(counts):
        return sum(count for value, count in counts.items() if value and count > 1)

    titles, descriptions = values("//head/title"), values("//meta[@name='description']/@content")
    nameless = "//a[@href][not(normalize-space() or @title or @aria-label or .//img[normalize-space(@alt)])]"
    shown = {Path(source).name for tree in trees for source in tree.xpath("//img/@src")}
    expected = {
        "TITLE-001": titles[""],
        "TITLE-002": shared(titles),
        "DESCRIPTION-001": descriptions[""],
        "DESCRIPTION-002": shared(descriptions),
        "HEADING-001": sum(not tree.xpath("//h1") for tree in trees),
        "ALT-001": len(
            {Path(source).name for tree in trees for source in tree.xpath("//img[not(@alt)]/@src")}
        ),
        "LINK-TEXT-001": sum(bool(tree.xpath(nameless)) for tree in trees),
        "DUPLICATE-001": shared(values("//*[@role='main']")),
        "WEIGHT-001": sum(len(body) > 20_000 and path.name in shown for path, body in images.items()),
    }
    found = Counter(one.rule.id.removeprefix("CC-AUDIT-") for one in verdict.findings)
    assert {name: found[name] for name in expected} == expected
