import json
import random
import subprocess
from unicodedata import category, ucd_3_2_0

import pytest

from crawlcontract.read.github import anchors_of, read_github_markdown
from tests.support import makers


def written(text):
    return read_github_markdown(text.encode()).references.written


@pytest.mark.parametrize(
    ("text", "anchors"),
    [
        (
            "# A & B\n## foo_bar.baz()\n## 🚀 Start\n## :rocket: Go",
            ["a--b", "foo_barbaz", "-start", "rocket-go"],
        ),
        ("# Use\n# Use 1\n<h2>Use</h2>\n\n# Use", ["use", "use-1", "use-2", "use-3"]),
        ("# *The* `a<b>` [link](x) ![alt](y) &amp; <b>Co</b>", ["the-ab-link---co"]),
        ("Two\nlines\n===\n# Own {#id}", ["twolines", "own-id"]),
        ('<a name="Old"></a> <span id="b"></span>\n\n<p name="c">', ["old", "b", "c"]),
        ("---\ntitle: x\n---\n```\n# Code\n```\n<!--\n# Hidden\n-->\nA <title> tag\n\n# After", ["after"]),
    ],
)
def test_anchors(text, anchors):
    assert read_github_markdown(text.encode()).anchors == anchors


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See https://a.org/b. Or (https://a.org/c_(d)), **https://a.org/e**!", ["b", "c_(d)", "e"]),
        ("https://a.org/_b_/c?d=1&amp;e=2 and https://a.org/f\\_g", ["_b_/c?d=1&e=2", "f_g"]),
        ("|a|b|\n|-|-|\n|https://a.org/b|https://a.org/c\u3002|", ["b", "c"]),
        ("[https://a.org/text](https://a.org/b) `https://a.org/code`\n\n    https://a.org/block", ["b"]),
        ("---\nurl: https://a.org/b\n---\n[unused]: https://a.org/c", []),
        (
            "---\n\nSee https://a.org/b\n\n---\n$f[x](y)$ costs $5, https://a.org/c $6\n\n$$\nE[X](t)\n$$",
            ["b", "c"],
        ),
        ('<script src="https://a.org/b"></script><link rel="icon" href="https://a.org/c">', []),
        ('<picture><source srcset="https://a.org/b 2x"><img src="https://a.org/c"></picture>', ["b", "c"]),
    ],
)
def test_which_addresses_become_links(text, addresses):
    assert written(text) == [f"https://a.org/{path}" for path in addresses]


def test_a_bare_www_name_is_a_link():
    assert written("At www.a.org/b, not awww.a.org") == ["http://www.a.org/b"]


@pytest.mark.skipif(not makers.IS_AVAILABLE, reason="needs Node, and github-slugger in HOST_PACKAGES")
def test_anchors_agree_with_github_slugger():
    chance = random.Random(1)
    scripts = [
        (0x20, 0x24F),
        (0x370, 0x52F),
        (0x5D0, 0x6FF),
        (0x900, 0x97F),
        (0xE01, 0xE5B),
        (0x2000, 0x20BF),
    ]
    scripts += [(0x2100, 0x27BF), (0x3000, 0x30FF), (0x4E00, 0x4EFF), (0xFE00, 0xFE0F), (0x1F300, 0x1F64F)]

    def word():
        first, last = chance.choice(scripts)
        letters = "".join(chr(chance.randint(first, last)) for _ in range(chance.randint(1, 4)))
        # The slugger knows Unicode 13, and drops each letter that is newer.
        letters = "".join(one for one in letters if ucd_3_2_0.category(one) != "Cn" or category(one) == "So")
        return chance.choice([letters, letters, "Use", "use-1", "1"])

    headings = [" ".join(word() for _ in range(chance.randint(1, 3))) for _ in range(20_000)]
    script = """
        import Slugger from "github-slugger"; import { readFileSync } from "node:fs";
        const slugger = new Slugger();
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(text => slugger.slug(text))));
    """
    command = ["node", "--input-type=module", "-e", script]
    said = subprocess.check_output(command, input=json.dumps(headings).encode(), cwd=makers.PACKAGES)
    assert list(anchors_of(headings)) == json.loads(said)
