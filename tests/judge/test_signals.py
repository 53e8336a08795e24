"""What a release loses, by page and by template."""

import json
from pathlib import Path

import pytest

import crawlcontract
from tests.support.browser import CHROMIUM
from tests.support.command import run
from tests.support.server import reply
from tests.support.sites import NOINDEX, ORIGIN, canonical, page, problems, sitemap


def jsonld(node):
    return f'<script type="application/ld+json">{json.dumps(node)}</script>'


def crumbs(*items):
    return {"@type": "BreadcrumbList", "itemListElement": list(items)}


def shop(count=6, head="", body="<h1>Plant {n}</h1>", title="Plant {n}", rel="", last=None):
    """`last` holds other arguments for the pages from the sixth on."""

    def product(n, head=head, body=body, title=title):
        return page(title=title, head=head, body=f"<main>{body}</main>").replace("{n}", str(n))

    files = {f"p/{n}.html": product(n, **(last or {}) if n >= 5 else {}) for n in range(count)}
    menu = "".join(f'<a href="/p/{n}" rel="{rel}">Plant</a>' for n in range(count))
    return files | {"index.html": page(title="Home", body=f"<nav>{menu}</nav>")}


@pytest.fixture
def release(scan):
    def release(before, after, old=None, **settings):
        scan(before, snapshot="old.duckdb", **old or {})
        return scan(after, baseline="old.duckdb", **settings)

    return release


def losses(verdict):
    return sorted(
        f"{one.relative_url} {one.key.partition('@')[0]}"
        for one in verdict.findings
        if one.rule.id in ("CC-DIFF-TEMPLATE-001", "CC-DIFF-LOSS-SIGNAL")
    )


DESCRIPTION = '<meta name="description" content="About {n}">'
CRUMB = {"position": 1, "name": "Plants"}
OFFER = {"@type": "Offer", "price": 3}
PRODUCT = {"@type": "Product", "name": "Plant", "offers": OFFER}
RELATED = {"isRelatedTo": [PRODUCT]}
LIST = {"@type": "ItemList", "itemListElement": [PRODUCT]}
RATED = PRODUCT | {"aggregateRating": {"ratingValue": 4}}


@pytest.mark.parametrize(
    ("before", "after", "signal"),
    [
        ({}, {"title": " "}, "title"),
        ({}, {"title": "Shop"}, "title"),
        ({}, {"body": "<div class=title>Plant {n}</div>"}, "h1"),
        ({"body": "<h1>Shop</h1><h1>Plant {n}</h1>"}, {"body": "<h1>Shop</h1><p>Plant {n}</p>"}, "h1"),
        ({"head": DESCRIPTION}, {"head": '<meta name="description" content="">'}, "description"),
        ({"head": DESCRIPTION}, {"head": '<meta name="description" content="A shop">'}, "description"),
        ({"head": canonical("/p/{n}")}, {"head": canonical("")}, "canonical"),
        ({"head": '<link rel="alternate" hreflang="de" href="https://example.de/{n}">'}, {}, "alternates"),
        ({"body": "<html lang=en>"}, {"body": ""}, "lang"),
        ({"head": '<meta name="viewport" content="width=device-width">'}, {}, "viewport"),
        ({"head": '<meta property="og:image" content="https://example.org/a.png">'}, {}, "og:image"),
        ({}, {"rel": "noopener NoFollow"}, "followed-link"),
        ({}, {"head": '<meta name="robots" content="nofollow">'}, "nofollow"),
        ({}, {"head": '<meta name="googlebot" content="max-snippet:0">'}, "nosnippet"),
        ({"head": jsonld(PRODUCT | {"review": {"@type": "Review"}})}, {}, "Product"),
        (
            {"head": jsonld(PRODUCT | RELATED)},
            {"head": jsonld(PRODUCT | RELATED | {"offers": None})},
            "Product.offers",
        ),
        ({"head": jsonld([PRODUCT, LIST])}, {"head": jsonld(LIST)}, "Product"),
        (
            {"head": jsonld({"@type": "WebPage", "mainEntity": PRODUCT})},
            {"head": jsonld({"@type": "WebPage"})},
            "Product",
        ),
        ({"head": jsonld(PRODUCT)}, {"head": jsonld(PRODUCT | {"offers": []})}, "Product.offers"),
        ({"head": jsonld(RATED)}, {"head": jsonld(RATED | {"offers": None})}, "Product.offers.price"),
    ],
)
def test_a_template_that_loses_a_signal_is_one_error(release, before, after, signal):
    verdict = release(shop(**before), shop(**after))
    assert problems(verdict) == ["DIFF-TEMPLATE-001 /"]
    assert losses(verdict) == [f"/ {signal}"]
    assert verdict.failing[0].source_count == 6


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"title": "Buy plant {n}", "body": "<h1>The plant {n}</h1>"}),
        ({"title": "Shop"}, {"title": "The shop"}),
        (
            {"head": jsonld({"@type": "Article"})},
            {"head": jsonld({"@type": "https://schema.org/BlogPosting"})},
        ),
        ({"head": jsonld(RATED)}, {"head": jsonld(PRODUCT)}),
        ({"head": jsonld(crumbs(CRUMB | {"item": ORIGIN}, CRUMB))}, {"head": jsonld(crumbs(CRUMB))}),
        (
            {"head": jsonld([{"@type": "WebPage"}, {"@type": "Article"}, {"@type": "Organization"}])},
            {
                "head": jsonld(
                    {
                        "@type": "ItemPage",
                        "mainEntity": {"@type": "Article", "publisher": {"@type": "Organization"}},
                    }
                )
            },
        ),
        ({"head": jsonld(PRODUCT)}, {"head": jsonld({"@type": "WebPage", "mainEntity": PRODUCT})}),
        (
            {"head": jsonld(PRODUCT)},
            {"head": jsonld({"@graph": [PRODUCT | {"offers": {"@id": "#o"}}, OFFER | {"@id": "#o"}]})},
        ),
        ({}, {"head": '<meta name="otherbot" content="nofollow">'}),
        ({"head": DESCRIPTION + NOINDEX}, {"head": NOINDEX}),
    ],
)
def test_a_harmless_change_loses_nothing(release, before, after):
    assert losses(release(shop(**before), shop(**after))) == []


@pytest.mark.parametrize(("count", "found"), [(10, ["/ h1"]), (11, [f"/p/{n} h1" for n in range(5)])])
def test_it_takes_half_of_those_that_had_it(release, count, found):
    after = shop(count, body="<div class=title>Plant {n}</div>", last={"body": "<h1>Plant {n}</h1>"})
    assert losses(release(shop(count), after)) == found


def test_titles_that_translations_shared_can_still_collapse(release):
    def translated(files):
        return files | {f"de/{name}": text for name, text in files.items()}

    assert losses(release(translated(shop()), translated(shop(title="Shop")))) == ["/ title"]


def test_a_new_page_with_the_same_title_takes_nothing_from_an_old_one(release):
    assert losses(release(shop(), shop() | {f"v2/{name}": text for name, text in shop().items()})) == []


def test_a_moved_page_is_compared_with_its_successor(release):
    before = {"index.html": page("/a"), "a.html": page(title="A", head=DESCRIPTION)}
    after = {"index.html": page("/b"), "b.html": page(title="A"), "_redirects": "/a /b 301"}
    assert losses(release(before, after)) == ["/b description"]


def test_a_lang_that_names_a_translation_is_lost_and_its_repair_is_not(release):
    def site(lang):
        head = "".join(
            f'<link rel="alternate" hreflang="{a}" href="{ORIGIN}{b}">'
            for a, b in (("en", "/"), ("de", "/de"))
        )
        return {
            "index.html": page("/de", head=head, body="<html lang=en>"),
            "de.html": page(head=head, body=f"<html lang={lang}>"),
        }

    assert losses(release(site("de-DE"), site("en"))) == ["/de lang"]
    assert losses(release(site("en"), site("de"))) == []


def test_a_header_can_add_a_directive(release):
    [finding] = release(shop(), shop() | {"_headers": "/p/*\n  X-Robots-Tag: noarchive"}).failing
    assert {source.place for source in finding.sources} == {"_headers:2"}


def test_pages_that_only_link_to_each_other_have_lost_their_link(release):
    ring = '<h1>{n}</h1><a href="/p/0">First</a><a href="/p/1">Second</a>'
    assert losses(release(shop(body=ring), shop(body=ring) | {"index.html": page()})) == ["/ followed-link"]


def test_a_narrower_scan_cannot_tell_that_a_link_is_gone(release):
    files = shop() | {"index.html": page("/all"), "all.html": shop()["index.html"]}
    assert losses(release(files, files, exclude="/all")) == []


def test_a_scan_that_did_not_read_the_sitemap_cannot_lose_its_alternates(release, serve):
    alternate = '<link xmlns="http://www.w3.org/1999/xhtml" rel="alternate" hreflang="de" href="https://example.de/"/>'
    listed = {"index.html": page(), "sitemap.xml": sitemap("/").replace("</url>", f"{alternate}</url>")}
    assert losses(release(listed, listed | {"sitemap.xml": sitemap("/")})) == ["/ alternates"]
    server = serve({"/": page(), "/robots.txt": f"Sitemap: {ORIGIN}/sitemap.xml", "/sitemap.xml": reply(503)})
    verdict = crawlcontract.scan(
        server.url, public_origin=ORIGIN, baseline="old.duckdb", allow_partial=True, retries=0
    )
    assert losses(verdict) == []


def test_an_extract_is_a_signal_for_a_teams_own_rule(release):
    Path("crawlcontract.toml").write_text('[extract]\nprice = "b"')
    lost = "SELECT DISTINCT signal, by_template FROM candidate.lost_signals()"
    assert losses(release(shop(body="<b>3</b>"), shop(body="<i>3</i>"))) == []
    assert crawlcontract.query("crawlcontract.duckdb", lost, baseline="old.duckdb") == [
        {"signal": "extract:price", "by_template": True}
    ]


def test_an_extract_that_the_candidate_did_not_record_is_not_lost(release):
    Path("old.toml").write_text('[extract]\nprice = "b"')
    release(shop(body="<b>3</b>"), shop(body="<b>3</b>"), old={"policy": "old.toml"})
    assert (
        crawlcontract.query("crawlcontract.duckdb", "FROM candidate.lost_signals()", baseline="old.duckdb")
        == []
    )


def test_the_key_in_the_message_accepts_that_loss_and_no_other(release):
    description, h1 = release(shop(head=DESCRIPTION), shop(body="Plant {n}")).failing
    assert description.message.endswith(json.dumps(description.key))
    assert run("accept", "crawlcontract.duckdb", "--key", description.key).returncode == 0
    failing = crawlcontract.check("crawlcontract.duckdb", known="crawlcontract-known.txt").failing
    assert [one.key for one in failing] == [h1.key]
    Path("crawlcontract.toml").write_text(
        f'[[exclusions]]\nrule_id = "{h1.rule.id}"\nurl_pattern = "/**"\nkey = "{h1.key}"\nreason = "Meant"'
    )
    assert [one.key for one in crawlcontract.diff("old.duckdb", "crawlcontract.duckdb").failing] == [
        description.key
    ]


def test_lost_content_says_what_was_lost(release):
    before = {"index.html": page(body="<h1>A</h1><h2>B</h2><h2>C</h2>"), "a.html": page(body="one two three")}
    after = {"index.html": page(body="<p>A</p><h2>B</h2><p>C</p>"), "a.html": page(body="one")}
    found = [one.message for one in release(before, after).findings if one.rule.id == "CC-DIFF-LOSS-CONTENT"]
    assert found == ["Lost 2 of its 3 headings", "Lost 2 of its 3 words"]


def test_an_h1_outside_the_main_content_hides_no_lost_heading(release):
    before, after = "<h1>A</h1><main><h2>B</h2><h2>C</h2></main>", "<main><h2>B</h2>C</main>"
    verdict = release({"index.html": page(body=before)}, {"index.html": page(body=after)})
    assert problems(verdict) == ["DIFF-LOSS-CONTENT /", "DIFF-LOSS-SIGNAL /"]


@pytest.mark.parametrize(
    "layout",
    [
        "<nav>{menu}</nav><main>{own}</main>",
        "<main><nav>{menu}</nav>{own}</main>",
        "<div role=navigation>{menu}</div>{own}",
    ],
)
def test_a_changed_menu_changes_no_page(release, layout):
    def site(menu, own_of_b):
        texts = {"index": "Home", "a": "Ferns", "b": own_of_b}
        return {f"{name}.html": page(body=layout.format(menu=menu, own=own)) for name, own in texts.items()}

    before = site('<a id="first" href="/a">Old</a>', "Moss")
    after = site('<ul><a href="/a">The new</a><a href="/b">Further</a></ul>', "More moss")
    changed = release(before, after).changes.changed_urls
    assert [row["url"] for row in changed] == [ORIGIN + "/b"]


@pytest.mark.parametrize(
    "heading",
    [
        '<section id="x"><span id="old"></span><h2>Text</h2><h3>More</h3></section>',
        '<h2><span class="mw-headline" id="x">Text</span></h2>',
        '<a name="x"></a>\n<h2>Text</h2>',
    ],
)
def test_a_headings_anchor_is_found_where_generators_put_it(scan, ask, heading):
    scan({"index.html": page(body=heading)})
    assert ask("SELECT text, anchor FROM headings WHERE anchor IS NOT NULL") == [("Text", "x")]


@pytest.mark.parametrize(
    ("nodes", "lacking"),
    [
        (crumbs({"position": 1, "item": {"@id": ORIGIN, "name": "A"}}, {"position": 2, "name": "B"}), []),
        (
            crumbs({"position": 1, "name": "A"}, {"name": "B"}),
            ["itemListElement.item", "itemListElement.position"],
        ),
        (PRODUCT | {"offers": [OFFER, {"priceSpecification": [{"price": 0}]}]}, []),
        (PRODUCT | {"offers": [OFFER, {"price": " "}]}, ["offers.price"]),
        (PRODUCT | {"review": {"@type": "Review", "author": "A"}}, ["reviewRating"]),
        ({"@type": "Review", "author": "A", "reviewRating": 5, "itemReviewed": {"@type": "Product"}}, []),
        (
            [
                PRODUCT | {"review": {"@id": "#r"}},
                {"@type": "Review", "@id": "#r", "author": "A", "reviewRating": 5},
            ],
            [],
        ),
        ({"@type": ["Thing", "Restaurant"], "name": "A"}, ["address"]),
        (
            [
                {"@type": "Product", "@id": "#p", "name": "A"},
                {"@type": "Product", "@id": "#p", "offers": OFFER},
            ],
            [],
        ),
        ({"@type": "WebPage", "mainEntity": {"@type": "Event", "@id": "https://example.org/#e"}}, []),
        (
            [
                1,
                "text",
                None,
                {"@type": 7},
                {"@type": "Event", "name": "A", "startDate": "2030", "location": [[]]},
            ],
            ["location"],
        ),
    ],
)
def test_required_properties(scan, ask, nodes, lacking):
    scan({"index.html": page(head=jsonld(nodes))})
    assert ask("SELECT list(property ORDER BY property) FROM jsonld_properties WHERE NOT present") == [
        (lacking or None,)
    ]


STAGING = '<meta name="robots" content="noindex, nofollow">'


def staged(files):
    return {name: text.replace("</title>", f"</title>{STAGING}") for name, text in files.items()}


def test_a_staging_site_compares_cleanly_and_the_report_says_why(release):
    others = {"404.html": "<title>Lost</title>", "search.html": page(head=NOINDEX)}
    production = shop() | others | {"sitemap.xml": sitemap("/", *(f"/p/{n}" for n in range(6)))}
    staging = staged(shop() | {"search.html": page("/")}) | {"404.html": others["404.html"]}
    verdict = release(production, staging, ignore_sitewide_noindex=True)
    assert [one for one in problems(verdict) if "DIFF" in one] == []
    assert not any(vars(verdict.changes).values())
    assert "Every page has nofollow and noindex" in verdict.notices[0]


def test_a_staging_site_still_shows_a_real_change(release):
    staging = staged(shop() | {"p/0.html": page(head=NOINDEX)})
    verdict = release(shop(head=DESCRIPTION), staging, ignore_sitewide_noindex=True)
    assert problems(verdict) == ["DIFF-LOSS-INDEXABLE /p/0", "DIFF-TEMPLATE-001 /"]


def test_a_noindex_that_one_page_lacks_is_not_ignored(scan, ask):
    verdict = scan(staged(shop()) | {"open.html": page()}, ignore_sitewide_noindex=True)
    assert ask("SELECT url FROM pages WHERE indexable") == [(ORIGIN + "/open",)]
    assert f"{ORIGIN}/open has none" in verdict.notices[0]


def test_types_that_refer_to_each_other_are_both_lost(release):
    video = {"@type": "VideoObject", "@id": "#v", "mainEntity": {"@type": "Product", "@id": "#p"}}
    both = jsonld([PRODUCT | {"@id": "#p", "video": {"@type": "VideoObject", "@id": "#v"}}, video])
    assert losses(release(shop(head=both), shop())) == ["/ Product", "/ VideoObject"]


def test_a_few_pages_in_folders_of_their_own_are_no_template(release):
    def site(described):
        pages = {
            f"docs/{n}x/intro.html": page(title=n, head=DESCRIPTION * (n < described)) for n in range(12)
        }
        return pages | {"index.html": page()}

    assert losses(release(site(12), site(7))) == sorted(f"/docs/{n}x/intro description" for n in range(7, 12))


def test_a_title_that_changes_to_that_of_new_pages_is_lost(release):
    before = {"index.html": page(title="Home")}
    assert losses(release(before, {name: page(title="Shop") for name in ("index.html", "a.html")})) == [
        "/ title"
    ]


def test_a_build_knows_nothing_of_a_servers_headers_and_the_report_says_so(scan, serve):
    scan({"index.html": page()}, snapshot="old.duckdb")
    server = serve({"/": reply(body=page(), X_Robots_Tag="noarchive")})
    verdict = crawlcontract.scan(server.url, public_origin=ORIGIN, baseline="old.duckdb")
    assert losses(verdict) == []
    for one in (verdict, crawlcontract.check("crawlcontract.duckdb")):
        assert "lost signals (header)" in [gap.subject for gap in one.not_evaluated]


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_only_what_scripts_did_not_set_is_compared_with_an_unrendered_scan(release):
    script = "<script>document.title = 'Ferns'</script>"
    before = {
        "index.html": page("/a", head=DESCRIPTION + "<script>1</script>"),
        "a.html": page(title="", head=script),
    }
    verdict = release(before, before | {"index.html": page("/a")}, old={"render_all": True})
    assert losses(verdict) == ["/ description"]
    assert "lost signals of 1 page" in [gap.subject for gap in verdict.not_evaluated]


@pytest.mark.parametrize(
    ("rule", "pattern", "fails"),
    [("CC-DIFF-*", "/", True), ("CC-DIFF-*", "/p/**", False), ("CC-DIFF-TEMPLATE-001", "/", False)],
)
def test_an_exclusion_for_the_home_page_alone_excuses_no_template(release, rule, pattern, fails):
    Path("crawlcontract.toml").write_text(
        f'[[exclusions]]\nrule_id = "{rule}"\nurl_pattern = "{pattern}"\nreason = "Meant"'
    )
    assert release(shop(head=DESCRIPTION), shop()).failed == fails
    assert crawlcontract.check("crawlcontract.duckdb").failed == fails


def test_a_sitewide_nofollow_alone_does_not_excuse_a_lost_sitemap(release):
    after = {"index.html": page(head='<meta name="robots" content="nofollow">')}
    verdict = release(
        {"index.html": page(), "sitemap.xml": sitemap("/")}, after, ignore_sitewide_noindex=True
    )
    assert problems(verdict) == ["DIFF-LOSS-TARGET /sitemap.xml"]


def test_a_renamed_anchor_alone_changes_a_page(release):
    before, after = ({"index.html": page(body=f'<a name="{name}"></a>')} for name in ("old", "new"))
    assert release(before, after).changes.changed_urls[0]["removed_anchors"] == ["old"]


def test_an_accepted_loss_is_pruned_once_it_is_the_baseline(release):
    release(shop(head=DESCRIPTION), shop())
    assert "1 added" in run("accept", "crawlcontract.duckdb", "--rule", "CC-DIFF-TEMPLATE-001").stdout
    release(shop(), shop())
    assert "1 dropped" in run("accept", "crawlcontract.duckdb", "--prune").stdout


@pytest.mark.parametrize(("path", "lang"), [("tags/{n}x", "en"), ("de/posts/{n}x", "de")])
def test_all_pages_of_one_url_shape_or_language_are_a_template_too(release, path, lang):
    def site(head):
        posts = {f"posts/{n}x.html": page(head=DESCRIPTION, body="<html lang=en>") for n in range(12)}
        few = {path.format(n=n) + ".html": page(head=head, body=f"<html lang={lang}>") for n in range(5)}
        return posts | few | {"index.html": page()}

    assert losses(release(site(DESCRIPTION), site(""))) == ["/ description"]


def test_files_that_a_build_leaves_behind_are_no_template(release):
    before = shop() | {"sitemap.xml": sitemap("/", *(f"/p/{n}" for n in range(6)))}
    after = before | {"index.html": page(title="Home"), "sitemap.xml": sitemap("/")}
    assert not release(before, after).failed


def test_a_removed_translation_takes_its_alternates_along(release):
    def alternates(path):
        return "".join(
            f'<link rel="alternate" hreflang="{a}" href="{ORIGIN}{b}{path}">'
            for a, b in (("en", ""), ("de", "/de"))
        )

    english = shop(head=alternates("/p/{n}"))
    german = {f"de/{name}": text for name, text in english.items() if name != "index.html"}
    assert losses(release(english | german, shop())) == []
    assert losses(release(english | german, shop() | german)) == ["/ alternates"]


def test_the_only_reachable_page_of_a_section_can_lose_its_link(release):
    files = {f"docs/{name}.html": page(title=name) for name in "abc"}
    verdict = release(files | {"index.html": page("/docs/a")}, files | {"index.html": page()})
    assert losses(verdict) == ["/docs/a followed-link"]


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_directive_in_the_html_counts_although_only_the_candidate_was_rendered(release):
    adds = "document.head.insertAdjacentHTML('beforeend', '<meta name=robots content=noarchive>')"
    body = f"<h1>Ferns</h1><script>{adds}</script>"
    after = {"index.html": page(head='<meta name="robots" content="nosnippet">', body=body)}
    verdict = release({"index.html": page(body=body)}, after, render_all=True)
    assert losses(verdict) == ["/ nosnippet"]
    assert "gained directives" in [gap.subject for gap in verdict.not_evaluated]
