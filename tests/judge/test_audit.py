"""The opt-in audit, against an independent count."""

import re
from collections import Counter
from pathlib import Path

import pytest
from lxml import html

import crawlcontract
from tests.support.sites import write

MANUAL = Path("/usr/share/doc/python3.11/html")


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
