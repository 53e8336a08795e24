"""The generator is the oracle: rename things, fix the sources, and see what the real generator builds."""

from pathlib import Path
from urllib.parse import urljoin

import lxml.html
import pytest

import crawlcontract
from tests.support.command import run
from tests.support.generators import Hugo, MkDocs, Site, Sphinx
from tests.support.git import commit, git
from tests.support.sites import ORIGIN

SEEDS = range(2)


def build_and_scan(site, snapshot):
    site.generator.build()
    return crawlcontract.scan("site", public_origin=ORIGIN, snapshot=snapshot).findings


def about_links(findings):
    return [(f.rule.id, f.url) for f in findings if f.rule.id.startswith(("CC-LINK-", "CC-ASSET-"))]


def broken(site, renames):
    """The links that, as built, miss the page, heading or image that they were meant for."""

    def works(link):
        page, target, fragment = site.ends(link, renames)
        url = ORIGIN + site.generator.url(page)
        built = "site" + url.removeprefix(ORIGIN) + "index.html" * url.endswith("/")
        (address,) = lxml.html.parse(built).xpath("//a[.=$x]/@href | //img[@alt=$x]/@src", x=link.label)
        return urljoin(url, address) == ORIGIN + site.generator.url(target) + fragment

    return [link for link in site.links if not works(link)]


def rename(site):
    """Commits the renames on a branch, and returns the files as they then are."""
    files = dict(site.files)
    for old, new in site.renames.items():
        if old in site.headings or old in site.images:
            old, new = site.generator.file(old), site.generator.file(new)
            Path(new).parent.mkdir(parents=True, exist_ok=True)
            git("mv", old, new)
            files[new] = files.pop(old)
        else:
            files = {name: text.replace(old.capitalize(), new.capitalize()) for name, text in files.items()}
    commit(files, "topic")
    return files


def mended(site, files, links, actual):
    """The files with these links right, in the spelling that `actual` has where several are right."""
    for link in links:
        old = link.markup(site.addresses(link, {})[0])
        (name,) = (name for name in files if old in files[name])
        right = [link.markup(address) for address in site.addresses(link, site.renames)]
        new = next((markup for markup in right if markup in actual[name]), right[0])
        files = files | {name: files[name].replace(old, new, 1)}  # the second is in the code block
    return files


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("generator", [MkDocs(), Sphinx(), Hugo()], ids=lambda one: type(one).__name__)
def test_what_renames_broke_is_fixed_and_nothing_else_changes(generator, seed):
    if not generator.program():
        pytest.skip(f"GENERATORS names no folder that has {type(generator).__name__}")
    site = Site(generator, seed)
    commit(site.files)
    assert about_links(build_and_scan(site, "first.duckdb")) == []
    assert broken(site, {}) == []

    files = rename(site)
    before = build_and_scan(site, "before.duckdb")
    stale = broken(site, site.renames)
    assert about_links(before)

    result = run("fix", "before.duckdb", "--write")
    assert result.returncode == 0, result.stderr
    actual = {name: Path(name).read_bytes().decode() for name in files}
    for name, expected in mended(site, files, stale, actual).items():
        assert actual[name] == expected, f"{name}\n{result.stderr}"

    after = build_and_scan(site, "after.duckdb")
    known = {finding.fingerprint for finding in before}
    assert [(f.rule.id, f.url) for f in after if f.fingerprint not in known] == []
    assert about_links(after) == []
    assert broken(site, site.renames) == []
    for snapshot in ("before.duckdb", "after.duckdb"):
        again = run("fix", snapshot)
        assert (again.returncode, again.stdout) == (0, ""), again.stderr
