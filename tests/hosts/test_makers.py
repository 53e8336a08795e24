"""Seeded configurations, answered by our profiles and by the hosts' own routing code."""

import json
import random

import pytest

from tests.support import makers
from tests.support.sites import write

pytestmark = pytest.mark.skipif(
    not makers.IS_AVAILABLE, reason="needs Node, and the npm packages in HOST_PACKAGES"
)

FILES = [
    "index.html",
    "a.html",
    "d/index.html",
    "d/x.html",
    "b.html",
    "b/index.html",
    "v1.2/index.html",
    "f.pdf",
]
STEMS = [
    "",
    "/a",
    "/b",
    "/d",
    "/d/x",
    "/d/x/y",
    "/d/no",
    "/v1.2",
    "/f.pdf",
    "/old",
    "/old/x",
    "/older",
    "/p/1/2",
    "/p/1",
]
PATHS = [
    stem + end
    for stem in STEMS
    for end in ("", "/", ".html", "/index", "/index.html", "?q=1")
    if stem or end[:1] == "/"
]
TARGETS = ["/a", "/d/", "/d/index.html", "/a.html", "/gone", "/a?k=v", "/d/#part", "https://example.org/x"]


def underscore_files(chance, sources, statuses):
    def rule():
        source = chance.choice(sources)
        targets = (
            TARGETS + ["/d/:splat"] * 4 * source.endswith("*") + ["/d/:id", "/:id_x"] * 2 * (":id" in source)
        )
        return f"{source} {chance.choice(targets)} {chance.choice(statuses)}\n"

    def block():
        line = chance.choice(["X-Robots-Tag: noindex", "X-Robots-Tag: nofollow", "! X-Robots-Tag", "A: b"])
        return f"{chance.choice(sources)}\n  {line}\n"

    return {
        "_redirects": "".join(rule() for _ in range(chance.randint(0, 5))),
        "_headers": "".join(block() for _ in range(chance.randint(0, 3))),
    }


SOURCES = ["/old", "/old/", "/old/*", "/old*", "/a", "/d/", "/d/*", "/*", "/p/:id", "/p/:id/:more", "/a.html"]


def cloudflare(chance):
    assets = {
        "html_handling": chance.choice(
            ["auto-trailing-slash", "force-trailing-slash", "drop-trailing-slash", "none"]
        ),
        "not_found_handling": chance.choice(["none", "404-page", "single-page-application"]),
    }
    files = underscore_files(
        chance, [*SOURCES, "/*/x", "old", "/*.html"], ["", "301", "308", "200", "301!", "410"]
    )
    error_page = chance.choice(["404.html", "d/404.html", "other.html"])
    return files | {"wrangler.json": json.dumps({"assets": assets}), error_page: "missing"}


def netlify(chance):
    statuses = ["", "301", "302!", "200", "200!", "410", "302 Language=de", "moved"]
    files = underscore_files(chance, SOURCES, statuses)
    files["_redirects"] += chance.choice(
        ["", "https://example.com/older /a 301\n", "https://example.org/* /a 301!\n"]
    )
    toml = (
        f'[[redirects]]\nfrom = "{chance.choice(SOURCES)}"\nto = "/a"\nforce = '
        f"{chance.choice(['true', 'false'])}\n"
    )
    return files | {
        "netlify.toml": toml + f'[[headers]]\nfor = "{chance.choice(SOURCES)}"\nvalues.x-robots-tag = "none"'
    }


def vercel(chance):
    sources = [
        "/old",
        "/old/",
        "/old/:id*",
        "/old/:id+",
        "/d/:id?",
        "/(.*)",
        "/:id(a|old)",
        "/p/:id(\\d+)/:more",
        "/:id.html",
    ]
    sources += ["/((?!d/).*)", "/old{/}?", "/d/:id(.*)", "/:id*", "/old:id"]

    def entry(**more):
        source = chance.choice(sources + ["/old/*"] * (chance.random() < 0.1))
        targets = TARGETS + ["/d/:id"] * 4 * (":id" in source) + ["/d/$1"] * 4 * ("(" in source)
        condition = {
            chance.choice(["has", "missing"]): [
                {"type": "host", "value": chance.choice(["example.com", "www.*"])}
            ]
        }
        return {"source": source, "destination": chance.choice(targets), **more} | (
            condition if chance.random() < 0.2 else {}
        )

    project = {
        "redirects": [entry(permanent=chance.random() < 0.5) for _ in range(chance.randint(0, 3))],
        "rewrites": [entry() for _ in range(chance.randint(0, 3))],
        "headers": [
            {"source": chance.choice(sources), "headers": [{"key": "X-Robots-Tag", "value": value}]}
            for value in ("all", "noindex")
        ],
    }
    project |= {key: chance.random() < 0.5 for key in ("cleanUrls", "trailingSlash") if chance.random() < 0.6}
    return {"vercel.json": json.dumps(project)}


@pytest.mark.parametrize(
    ("name", "configure", "count"),
    [
        ("cloudflare-pages", cloudflare, 40),
        ("cloudflare-workers", cloudflare, 16),
        ("netlify", netlify, 60),
        ("vercel", vercel, 100),
    ],
)
def test_a_profile_answers_as_its_maker_does(name, configure, count):
    roots = [
        write(f"seed-{seed}", {file: file for file in FILES} | configure(random.Random(seed)))
        for seed in range(count)
    ]
    assert makers.differences(name, roots, PATHS) == []


def test_a_splat_that_follows_a_name_loses_its_first_slash_on_netlify():
    root = write("site", {"index.html": "", "_redirects": "/old* /new:splat 301"})
    assert makers.differences("netlify", [root], PATHS) == []
