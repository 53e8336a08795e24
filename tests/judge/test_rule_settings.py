"""What a policy can set for a rule, and what a rule may read."""

import pytest

from crawlcontract.model.errors import CrawlContractError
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
