"""Only the address changes, and it keeps its author's style."""

from pathlib import Path

import pytest

import crawlcontract
from tests.support.fixing import SITE, SNAPSHOT, STORY, built, fixed, scan_quince, scanned
from tests.support.git import commit, git
from tests.support.sites import ORIGIN, page, write


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/dirt/", "/loam/"),
        ("/dirt/?a=1#late-frost", "/loam/?a=1#late-frost"),
        ("/dirt/#Late_Frost", "/loam/#late-frost"),
        ("/loam/#12-pruning", "/loam/#1.2-pruning"),
        ("../medlar/", "../pear/"),
        ("./../medlar/", "./../pear/"),
        ("../sloe/", "../../loam/"),
        ("../../fruit/medlar/", "../pear/"),
        ("/Fruit/Pear/", "/fruit/pear/"),
        ("https://example.com/dirt/", "https://example.com/loam/"),
        ("//www.example.com/loam/", "//example.com/loam/"),
        ("http://example.com", "https://example.com"),
        ("http://www.example.com/dirt/#late-frost", "https://example.com/loam/#late-frost"),
    ],
)
def test_an_address_keeps_its_form(old, new):
    scan_quince(f"[Notes]({old})", old)
    assert fixed() == f"[Notes]({new})"


@pytest.mark.parametrize(
    ("suffix", "markup"),
    [
        ("md", '[Notes](<@> "A title")'),
        ("md", "[Notes][n]\n\n[n]:\n  @"),
        ("md", "<a class=x href=@>Notes</a>"),
        ("md", "[Notes]({{ site.baseurl }}@)"),
        ("md", '[Notes]({{ "@" | relative_url }})'),
        ("md", '{{< button href="@" >}}Notes{{< /button >}}'),
        ("mdx", "<Link to={useBaseUrl('@')}>Notes</Link>"),
        ("mdx", '<Card href={"@"} title="Notes" />'),
        ("rst", "`Notes <@>`__"),
        ("rst", "Notes_\n\n.. _Notes: @"),
        ("adoc", "link:@[Notes]"),
        ("html", '<p><a\n  class="x"\n  href="@">Notes</a>'),
    ],
)
def test_each_syntax_of_content(suffix, markup):
    scan_quince(markup.replace("@", "/dirt/"), "/dirt/", name=f"quince.{suffix}")
    assert fixed(f"quince.{suffix}") == markup.replace("@", "/loam/")


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("base.html", '<a href="{{ "@" | relURL }}">Notes</a>'),
        ("base.njk", "<a href=\"{{ '@' | url }}\">Notes</a>"),
        ("Nav.vue", '<NuxtLink to="@">Notes</NuxtLink>'),
        ("Nav.vue", "<a :href=\"'@'\">Notes</a>"),
        ("base.html", '<a {% if page.url == "/dirt/" %}class="on"{% endif %} href="@">Notes</a>'),
        ("menu.yml", "- name: Notes\n  url: @ # was /dirt/"),
        ("mkdocs.yml", "nav:\n  - Notes: @"),
        ("menu.json", '[{"label": "Notes", "href": "@"}]'),
        ("hugo.toml", "[[menu.main]]\nname = 'Notes'\npageRef = '@'"),
        ("config.ts", "export default { nav: [{ text: 'Notes', link: '@' }] }"),
    ],
)
def test_each_syntax_of_templates_and_data(name, markup):
    scan_quince(markup.replace("@", "/dirt/"), "/dirt/", name=name, region="nav")
    assert fixed(name) == markup.replace("@", "/loam/")


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("next.config.js", "// Notes\nconst Notes = [{ source: '/dirt/', destination: '/loam/' }]"),
        ("redirects.yml", "- name: Notes\n  url: /dirt/"),
        ("Nav.jsx", "const NOTES_URL = '/dirt/'"),
        ("Nav.jsx", "const Notes = path == '/dirt/'"),
        ("Nav.jsx", "const Notes = { url: '/dirt/' + section }"),
    ],
)
def test_what_may_be_no_link_is_left(name, markup):
    [finding] = [
        one for one in scan_quince(markup, "/dirt/", name=name, region="nav").findings if one.replacement
    ]
    assert [one.place.partition(":")[0] for one in finding.unfixed] == [name]
    assert fixed(name) == markup


@pytest.mark.parametrize(
    ("markup", "href", "expected"),
    [
        ("[Notes](/medlar/)", "/fruit/medlar/", "[Notes](/pear/)"),
        ("[Notes](/fruit/medlar)", "/fruit/medlar/", "[Notes](/fruit/pear)"),
        ("[Notes](./medlar)", "/fruit/medlar/", "[Notes](./pear)"),
        ("[Notes](/sloe/)", "/fruit/sloe/", "[Notes](/sloe/)"),
        (
            '[Notes]({{< ref "pear.md#Late_Frost" >}})',
            "/fruit/pear/#Late_Frost",
            '[Notes]({{< ref "pear.md#late-frost" >}})',
        ),
        (
            "[Notes]({% link pear.md %}#Late_Frost)",
            "/fruit/pear/#Late_Frost",
            "[Notes]({% link pear.md %}#late-frost)",
        ),
    ],
)
def test_what_the_generator_adds_is_not_written(markup, href, expected):
    scan_quince(markup, href)
    assert fixed() == expected


@pytest.mark.parametrize(
    ("markup", "href", "expected"),
    [
        ("[Notes](../earth.md)", "../earth.md", "[Notes](../loam.md)"),
        ("[Notes](../earth.md)", "/earth/", "[Notes](../loam.md)"),
        ("[Notes](/earth.md)", "/earth.md", "[Notes](/loam.md)"),
        ("[Notes]({% link docs/earth.md %})", "/earth/", "[Notes]({% link docs/loam.md %})"),
        ('[Notes]({{< relref "/earth.md" >}})', "/earth/", '[Notes]({{< relref "/loam.md" >}})'),
        ("[Notes](/earth/)", "/earth/", "[Notes](/loam/)"),
    ],
)
def test_a_link_follows_a_renamed_file(markup, href, expected):
    commit(
        {
            "docs/earth.md": "Loam is a mix of sand and silt and clay.\n",
            "docs/fruit/quince.md": f"{STORY}\n\n{markup}\n",
        }
    )
    git("checkout", "-b", "topic")
    git("mv", "docs/earth.md", "docs/loam.md")
    crawlcontract.scan(write("site", SITE | {"fruit/quince/index.html": built(href)}), public_origin=ORIGIN)
    assert fixed() == expected


def test_a_link_to_a_file_is_not_bent_to_the_hosts_trailing_slash():
    commit({"docs/fruit/pear.md": "Pears are picked hard and ripen indoors.\n"})
    scan_quince("[Notes](pear.md)", "/fruit/pear", host="netlify")
    assert fixed() == "[Notes](pear.md)"


@pytest.mark.parametrize(
    ("suffix", "markup"),
    [
        ("md", "[Notes](@)"),
        ("md", "[Notes]({{ '@' | relative_url }})"),
        ("rst", "`Notes <@>`_"),
        ("html", "<a href='@'>Notes</a>"),
    ],
)
def test_a_target_with_marks_stays_an_address(suffix, markup):
    build = {"_redirects": "/dirt/ /a'b(c)[d]{{e}}$f`g,/ 301\n", "a'b(c)[d]{{e}}$f`g,/index.html": page()}
    scan_quince(markup.replace("@", "/dirt/"), "/dirt/", name=f"quince.{suffix}", build=build)
    assert fixed(f"quince.{suffix}") == markup.replace("@", "/a%27b%28c%29%5Bd%5D%7B%7Be%7D%7D%24f%60g%2C/")


@pytest.mark.parametrize(
    ("name", "markup", "expected"),
    [
        ("a.html", '<a href="/dirt/">Notes</a>', '<a href="/loam/?a=1&amp;copy=2">Notes</a>'),
        ("a.yml", "- Notes: /dirt/", "- Notes: /loam/?a=1&copy=2"),
    ],
)
def test_an_ampersand_is_escaped_only_in_markup(name, markup, expected):
    scan_quince(
        markup, "/dirt/", name=name, region="nav", build={"_redirects": "/dirt/ /loam/?a=1&copy=2 301"}
    )
    assert fixed(name) == expected


@pytest.mark.parametrize(("old", "new"), [("/bär/", "/löß/"), ("/b%C3%A4r/", "/l%C3%B6%C3%9F/")])
def test_letters_are_escaped_as_they_were(old, new):
    build = {"_redirects": "/b%C3%A4r/ /l%C3%B6%C3%9F/ 301", "löß/index.html": page()}
    scan_quince(f"[Notes]({old})", "/b%C3%A4r/", build=build)
    assert fixed() == f"[Notes]({new})"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_encoding_the_line_ends_and_the_mode_stay(encoding, line_end):
    def saved(address):
        return f"Café {STORY}\n\nÀ côté: [Notes]({address}), [Notes]({address})".replace(
            "\n", line_end
        ).encode(encoding)

    scanned({"a.md": saved("/dirt/")}, {"fruit/quince/index.html": built("/dirt/", "/dirt/")})
    Path("a.md").chmod(0o751)
    crawlcontract.fix(SNAPSHOT, write=True)
    assert Path("a.md").read_bytes() == saved("/loam/")
    assert Path("a.md").stat().st_mode & 0o777 == 0o751


@pytest.mark.parametrize(
    "markup",
    [
        "+------------------+\n| `Notes <@>`_ |\n+------------------+",
        "=============== ===\nx               y\n\n`Notes <@>`_ z\n=============== ===",
        "`Notes <@>`_\n===============",
    ],
)
def test_an_address_in_the_columns_of_rest_is_left_and_one_after_them_is_not(markup):
    text = markup.replace("@", "/dirt/") + "\n\n`Notes <{}>`_"
    scan_quince(text.format("/fruit/sloe/"), "/dirt/", "/fruit/sloe/", name="a.rst")
    assert fixed("a.rst") == text.format("/loam/")


@pytest.mark.parametrize("markup", ["See @. Then", "(See @.)", "**@**, then", "见@。然后"])
def test_a_sentences_marks_are_no_part_of_a_bare_url(markup):
    scan_quince(markup.replace("@", f"{ORIGIN}/dirt/"), f"{ORIGIN}/dirt/")
    assert fixed() == markup.replace("@", f"{ORIGIN}/loam/")


def test_a_helpers_address_may_hold_any_word():
    build = {"_redirects": "/dirt/ /fine-print/ 301", "fine-print/index.html": page()}
    scan_quince("[Notes]({{ '/dirt/' | relative_url }})", "/dirt/", build=build)
    assert fixed() == "[Notes]({{ '/fine-print/' | relative_url }})"


def test_a_link_follows_a_file_whose_number_changed():
    text = "Clay holds water through the winter and bakes hard in the summer sun."
    commit({"docs/01-clay.md": text, "docs/fruit/quince.md": f"{STORY}\n\n[Notes](/01-clay/)"})
    commit({"docs/01-clay.md": False, "docs/02-clay.md": text}, "topic")
    build = {"fruit/quince/index.html": built("/01-clay/"), "02-clay/index.html": built(story=text)}
    crawlcontract.scan(write("site", SITE | build), public_origin=ORIGIN)
    assert fixed() == "[Notes](/02-clay/)"


def test_a_site_without_a_generator():
    def home(address, logo, index):
        links = (
            f'<a href="{address}">A</a><a\n href="{address}" data-track="/dirt/">B</a><a href={index}>C</a>'
        )
        pictures = f'<img src={logo} srcset="{logo} 1x,{logo} 2x"><p style="background:url({logo})">'
        return f'<!doctype html><!-- <a href="/dirt/"> -->{links}\n{pictures}'

    commit(SITE | {"index.html": home("/dirt/", "Lo_go.PNG", "Loam/index.html"), "logo.png": "picture"})
    crawlcontract.scan(".", public_origin=ORIGIN, snapshot="../hand.duckdb")
    crawlcontract.fix("../hand.duckdb", write=True)
    assert Path("index.html").read_text() == home("/loam/", "logo.png", "loam/index.html")


@pytest.mark.parametrize(("name", "region"), [("base.html", "nav"), ("shared.md", "main")])
@pytest.mark.parametrize("is_shared", [True, False])
def test_an_address_that_also_makes_a_working_link_is_left(name, region, is_shared):
    markup = '<a href="../sloe/">Notes</a>'
    build = {
        "nuts/sloe/index.html": page(),
        "nuts/hazel/index.html": built("../sloe/", region=region.replace("nav", "footer")),
    }
    scan_quince(markup, "../sloe/", name=name, region=region, build=build if is_shared else {})
    assert fixed(name) == (markup if is_shared else '<a href="../../loam/">Notes</a>')


def test_an_address_that_gets_each_language_in_front_must_be_wrong_in_all():
    markup = '<a href="{{ "/dirt/" | relLangURL }}">{{ i18n "notes" }}</a>'
    build = {"de/index.html": built("/de/dirt/", region="nav"), "de/dirt/index.html": page()}
    scan_quince(markup, "/dirt/", name="base.html", region="nav", build=build)
    assert fixed("base.html") == markup

    build = {"de/loam/index.html": page(), "_redirects": "/dirt/ /loam/ 301\n/de/dirt/ /de/loam/ 301!"}
    scan_quince(markup, "/dirt/", name="base.html", region="nav", build=build, host="netlify")
    assert fixed("base.html") == markup.replace("dirt", "loam")


def test_a_templates_link_is_not_taken_for_the_pages_own():
    both = f'<!doctype html><p>{STORY} <a href="/fruit/pear/">Notes</a> <a href="/fruit/pear">All</a>'
    scan_quince("[Notes](/pear)", build={"fruit/quince/index.html": both}, host="netlify")
    assert fixed() == "[Notes](/pear)"


def test_every_page_is_fixed_however_many_link_to_the_address():
    stories = [
        " ".join(f"w{chr(97 + n % 26)}{chr(97 + n // 26)}{word}" for word in "abcdefgh") for n in range(130)
    ]
    sources = {f"p{n}.md": f"{story}\n\n[Notes](/dirt/)" for n, story in enumerate(stories)}
    scanned(sources, {f"p{n}.html": built("/dirt/", story=story) for n, story in enumerate(stories)})
    assert crawlcontract.fix(SNAPSHOT).addresses == 130
