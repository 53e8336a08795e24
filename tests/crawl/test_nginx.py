"""The model of nginx against the real one."""

import shutil
from pathlib import Path

import pytest

import crawlcontract
from tests.support.generated import generated_site
from tests.support.nginx import NGINX, nginx
from tests.support.sites import DEMO, DEMO_BEFORE, ORIGIN, problems, write

PYTHON_MANUAL = Path("/usr/share/doc/python3.11/html")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def both_ways(root, **settings):
    modelled = crawlcontract.scan(root, public_origin=ORIGIN, host="nginx", **settings)
    with nginx(root) as address:
        served = crawlcontract.scan(
            address, public_origin=ORIGIN, local_root=root, ignore_robots=True, **settings
        )
    return modelled, served


def located(verdict):
    return [(f.rule.id, f.url, f.key, f.message, [s.place for s in f.sources]) for f in verdict.findings]


@pytest.mark.parametrize("root", [DEMO, DEMO_BEFORE], ids=lambda root: root.name)
def test_the_fixtures_give_the_same_findings(root):
    modelled, served = both_ways(root)
    assert (located(modelled), modelled.pages) == (located(served), served.pages)


@pytest.mark.parametrize("seed", range(12))
def test_generated_sites_give_the_same_findings(seed):
    modelled, served = both_ways(write("site", generated_site(seed)))
    assert located(modelled) == located(served)
    assert len(modelled.findings) > 10


@pytest.mark.skipif(not PYTHON_MANUAL.is_dir(), reason="python3.11-doc is not installed")
def test_the_python_manual_has_three_link_findings_both_ways():
    for verdict in both_ways(shutil.copytree(PYTHON_MANUAL, "manual"), workers=2):
        assert [problem for problem in problems(verdict) if problem.startswith("LINK")] == [
            "LINK-FRAGMENT-001 /glossary.html#index-19",
            "LINK-FRAGMENT-001 /glossary.html#index-20",
            "LINK-TARGET-001 /whatsnew/changelog.html",
        ]
