import hashlib
import re
import tomllib

import duckdb
import pytest

from crawlcontract.api.rule_tests import run_fixture
from crawlcontract.config.policy import Policy
from crawlcontract.config.rule import bundled_rules
from crawlcontract.judge.lint import lint
from crawlcontract.judge.shared_calls import SHARED_CALLS
from crawlcontract.snapshot.relations import code_of
from tests.support.browser import CHROMIUM
from tests.support.golden import assert_golden
from tests.support.sites import REPOSITORY

FIXTURES = REPOSITORY / "fixtures/rules"


@pytest.mark.parametrize("rule", bundled_rules(), ids=lambda rule: rule.id)
def test_a_rule_meets_its_fixture(rule):
    if "rendering" in rule.header.needs and not CHROMIUM:
        pytest.skip("Chromium is not installed")
    results = dict(run_fixture(rule, FIXTURES / f"{rule.path.stem}.toml", Policy()))
    assert results
    assert {name: faults for name, faults in results.items() if faults} == {}


def test_each_rule_is_named_after_its_id_says_why_and_how_and_passes_the_lint():
    for rule in bundled_rules():
        assert (rule.id, bool(rule.why and rule.fix)) == (f"CC-{rule.path.stem.upper()}", True)
    lint(bundled_rules())


def test_each_rule_file_runs_in_a_bare_connection_that_has_its_parameters(demo, demo_before):
    with duckdb.connect() as bare:
        for name, path in (("baseline", demo_before), ("candidate", demo)):
            bare.execute(f"ATTACH '{path}' AS {name} (READ_ONLY); USE {name}")
        rows = {}
        for rule in bundled_rules():
            for name, value in rule.header.params.items():
                bare.execute(f"SET VARIABLE {name} = ?", [value])
            rows[rule.id] = len(bare.execute(rule.path.read_text()).fetchall())
    assert (rows["CC-LINK-TARGET-001"], rows["CC-DIFF-LOSS-INDEXABLE"], rows["CC-SOFT404-001"]) == (1, 2, 0)


def meaning_of(rule):
    """Its own SQL, and what its fixture expects. A change in a relation that matters shows in the second."""
    cases = tomllib.loads((FIXTURES / f"{rule.path.stem}.toml").read_text(encoding="utf-8"))["case"]
    return "\n".join([code_of(rule.sql), *(finding for case in cases for finding in case["expect"])])


def test_a_rule_whose_sql_or_results_changed_has_a_new_version():
    lock = FIXTURES / "versions.lock"
    locked = {
        (rule_id, int(version)): digest
        for rule_id, version, digest in map(str.split, lock.read_text().splitlines())
    }
    lines = []
    for rule in bundled_rules():
        digest = hashlib.sha256(meaning_of(rule).encode()).hexdigest()[:16]
        assert locked.get((rule.id, rule.header.version), digest) == digest, f"raise the version of {rule.id}"
        lines.append(f"{rule.id} {rule.header.version} {digest}\n")
    assert_golden(lock, "".join(lines))


def test_the_rules_spell_the_shared_calls_alike():
    """Any other spelling is worked out anew, which doubles the time of a large diff."""
    calls = {
        call for rule in bundled_rules() for call in re.findall(r"\S*(?:fates|lost_signals)\(.*?\)", rule.sql)
    }
    assert calls == set(SHARED_CALLS)
