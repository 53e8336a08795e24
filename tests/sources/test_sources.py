import json
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest

import crawlcontract
from tests.support.command import run
from tests.support.git import commit, git
from tests.support.sites import NOINDEX, ORIGIN, canonical, page, sitemap, write

STORY = "The ferry leaves at nine and takes the cars across the sound in half an hour."
TIDE = (
    "At low tide the channel is too shallow, and the boats wait by the old stone pier "
    "until the water comes back over the long flats of mud."
)
LINK = '<a href="/fares/">fare table</a>'


def built(body=LINK, story=STORY, head=""):
    return page(
        head=head, body=f"<main><p>{story}</p><p>See the {body} before you come to the quay.</p></main>"
    )


def edits(tracked, build=None, untracked=None, **settings):
    write(".", tracked)
    subprocess.run("git init -q && git add -A", shell=True, check=True)
    write(".", untracked or {})
    write("out", build or {"index.html": built()})
    verdict = crawlcontract.scan("out", public_origin=ORIGIN, **settings)
    serious = [finding for finding in verdict.findings if finding.severity != "info"]
    return [source.edit.place for finding in serious for source in finding.sources if source.edit]


MARKDOWN = f"{STORY}\n\nSee the [fare table](/fares/) before you come to the quay.\n"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.md", MARKDOWN, 3),
        ("a.md", "```\n[x](/fares/)\n```\n`[x](/fares/)` <!-- [x](/fares/) -->\n" + MARKDOWN, 7),
        ("a.md", f"```{{note}}\n{MARKDOWN}```\n", 4),
        ("a.md", f"{STORY}\nSee the [fare table] before you come to the quay.\n\n[fare table]: fares.md", 4),
        ("a.rst", f"{STORY}::\n\n   `x </fares/>`_\n\nSee the `fare table\n</fares/>`_ before you come", 6),
        ("a.md", "An example:\n\n    [x](/fares/)\n\n" + MARKDOWN, 7),
        ("a.md", "**Example:**\n\n    [x](/fares/)\n\n" + MARKDOWN, 7),
        ("a.md", "{% comment %}[x](/fares/){% endcomment %}\n{{!-- [x](/fares/) --}}\n" + MARKDOWN, 5),
        ("a.rst", f"{STORY}::\n\n\t`x </fares/>`_\n\nSee the `fare table </fares/>`_ before you come", 5),
        ("a.md", f"- {STORY}\n\n    See the [fare table](/fares/) before you come to the quay.", 3),
        ("a.md", f"!!! note\n\n    {STORY}\n\n    See the [fare table](/fares/) before you come", 5),
        ("a.mdx", f"<Tab>\n\n    {STORY}\n\n    See the [fare table](/fares/) before you come\n</Tab>", 5),
        ("a.md", MARKDOWN.replace("(/fares/)", "({{ site.baseurl }}/fares/)"), 3),
        ("a.md", MARKDOWN.replace("(/fares/)", "({{ '/fares/' | relative_url }})"), 3),
        ("a.md", MARKDOWN.replace("(/fares/)", "({% post_url 2020-01-31-fares %})"), 3),
        ("a.md", MARKDOWN.replace("(/fares/)", "({% link _pages/prices.md %})"), 3),
        ("a.md", f"<pre>{'-' * 30_000}\n<a href='/fares/'>fare table</a></pre>\n\n{MARKDOWN}", 6),
        ("a.adoc", f"{STORY}\nSee the link:/fares/[fare table] before you come to the quay.", 2),
        ("a.md", MARKDOWN.replace("\n", "\r\n").encode("utf-16"), 3),
        ("A.MD", MARKDOWN.replace("\n", "\r").encode("utf-8-sig"), 3),
    ],
)
def test_a_link_is_traced_to_its_line(name, text, line):
    assert edits({name: text, "draft.md": "An idea for later, with a [fare table](/fares/)."}) == [
        f"{name}:{line}"
    ]


def test_equal_versions_are_told_apart_by_their_folders_or_not_at_all():
    sources = {"v1/a.md": MARKDOWN, "v2/a.md": MARKDOWN}
    assert edits(sources, {"index.html": built()}) == []
    assert "v2/a.md:3" in edits(sources, {"index.html": page("/v2/"), "v2/index.html": built()})


def test_a_readme_is_named_only_if_no_page_of_the_manual_has_its_text():
    assert edits({"README.md": MARKDOWN}) == ["README.md:3"]
    assert edits({"docs/index.md": "{{ sponsors of the line }}\n" + MARKDOWN}) == ["docs/index.md:4"]


@pytest.mark.parametrize(
    "parts",
    [
        ("まず", "設定ファイル", "を作成します。詳しくは", "こちら", "を参照してください。"),
        ("首先创建", "配置文件", "。详细的说明请参阅", "这个页面", "中的各个示例。"),
    ],
)
def test_text_without_spaces_is_traced(parts):
    source = "\n{}**{}**{}[{}](/gone/){}".format(*parts)
    body = '<main>{}<b>{}</b>{}<a href="/gone/">{}</a>{}</main>'.format(*parts)
    assert edits({"a.md": source}, {"index.html": page(head='<meta charset="utf-8">', body=body)}) == [
        "a.md:2"
    ]


@pytest.mark.parametrize("setting", ["draft: true", "draft: true # for now"])
def test_a_draft_is_not_named(setting):
    assert edits({"a.md": f"--- \n{setting}\n--- \n{MARKDOWN}"}) == []


def test_a_redirect_rule_is_not_taken_for_the_link_that_meets_it():
    rule = '[[redirects]]\nfrom = "/fares/"\nto = "/"\n'
    menu = page(body='<nav><a href="/fares/">fares</a></nav>')
    assert edits({"netlify.toml": rule}, {"index.html": menu}, host="netlify") == ["netlify.toml:1"]


def test_the_suggested_end_of_a_redirect_keeps_its_anchor(scan):
    files = {"index.html": page("/team"), "about.html": page(title="About", body='<p id="team">We</p>')}
    verdict = scan(files | {"_redirects": "/team /us#team\n/us /about"})
    assert f"{ORIGIN}/about#team" in [one.evidence.get("suggestion") for one in verdict.findings]


def test_an_untracked_file_is_not_named():
    assert edits({"notes.txt": ""}, untracked={"a.md": MARKDOWN}) == []


def test_it_can_be_turned_off_or_pointed_at_a_folder():
    assert edits({"a/a.md": MARKDOWN}, no_sources=True) == []
    assert edits({"b/a.md": MARKDOWN}, sources=["b"]) == ["b/a.md:3"]


def test_a_footer_is_shown_once_and_annotated_at_its_template():
    footer = f"<footer>{LINK}</footer>"
    build = {f"{n}.html": page(title=n, body=footer) for n in range(5)} | {
        "index.html": page(*(f"{n}.html" for n in range(5)))
    }
    assert edits({"foot.html": f"\n{footer}"}, build) == ["foot.html:2"] * 5
    assert run("check", "crawlcontract.duckdb").stdout.count("foot.html:2") == 1
    assert (
        "::error file=foot.html,line=2," in run("check", "crawlcontract.duckdb", "--format", "github").stdout
    )
    result, *_ = json.loads(run("check", "crawlcontract.duckdb", "--format", "sarif").stdout)["runs"][0][
        "results"
    ]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "foot.html"


def test_front_matter_and_copied_rules_are_traced():
    rules = "/a /b 301\n"
    build = {"index.html": built("", head=NOINDEX), "sitemap.xml": sitemap("/"), "_redirects": rules}
    found = edits({"a.md": f"---\nnoindex: true\n---\n{STORY}", "static/_redirects": rules}, build)
    assert set(found) == {"a.md:2", "static/_redirects:1"}


def test_a_live_scan_is_traced_with_sources(serve):
    write(".", {"docs/a.md": MARKDOWN})
    [finding] = [
        f
        for f in crawlcontract.scan(serve({"/": built()}).url, sources=["docs"]).findings
        if f.severity == "error"
    ]
    assert finding.sources[0].edit.place == "docs/a.md:3"


def test_the_snapshot_holds_no_text_of_a_source():
    assert edits({"a.md": MARKDOWN + "<!-- zebracrossing -->"})
    assert b"zebracrossing" not in Path("crawlcontract.duckdb").read_bytes()


def test_the_nearest_anchor_is_suggested(scan):
    verdict = scan(
        {"index.html": page("#instalation", "#zzz", body='<h2 id="installation">A</h2><p id="usage">')}
    )
    suggested = [f.evidence.get("suggestion") for f in verdict.findings if f.severity == "error"]
    assert suggested == [ORIGIN + "/#installation", None]


@pytest.mark.parametrize(
    ("fragment", "meant", "other"),
    [
        (
            "app.forms.modelset_factory",
            "app.forms.models.modelset_factory",
            "app.forms.models.inlineset_factory",
        ),
        ("dep0001", "dep0001-flush-of-an-outgoing-message", "dep0100-assert"),
    ],
)
def test_a_shared_start_does_not_decide_the_suggested_anchor(scan, fragment, meant, other):
    verdict = scan({"index.html": page(f"#{fragment}", body=f'<p id="{other}"><p id="{meant}">')})
    assert [f.evidence["suggestion"] for f in verdict.findings if f.severity == "error"] == [
        f"{ORIGIN}/#{meant}"
    ]


def test_a_checkout_of_another_owner_is_read_without_its_ignored_files(monkeypatch):
    write(".", {"docs/a.md": MARKDOWN, ".gitignore": "private*", "out/index.html": built()})
    subprocess.run("git init -q && git add docs", shell=True, check=True)
    write(".", {"docs/private.md": MARKDOWN})
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    for sources in ([], ["docs"]):
        [finding] = crawlcontract.scan("out", public_origin=ORIGIN, sources=sources).failing
        assert finding.sources[0].edit.place == "docs/a.md:3"


def test_where_git_fails_no_source_is_read_and_the_verdict_stays():
    write(".", {".git": "gitdir: nowhere", "docs/a.md": MARKDOWN, "out/index.html": built()})
    verdict = crawlcontract.scan("out", public_origin=ORIGIN, sources="docs")
    assert [finding.sources[0].edit for finding in verdict.failing] == [None]
    assert "sources could not be read" in verdict.notices[0]


def test_a_file_name_need_not_be_utf_8():
    assert edits({"caf\udce9.md": MARKDOWN}) == ["caf\ufffd.md:3"]


def test_the_version_that_no_other_url_names_is_the_one_without_a_folder():
    sources = dict.fromkeys(("docs/a.md", "versions/version-1.0/a.md", "versions/version-2.0/a.md"), MARKDOWN)
    build = {"index.html": page("/1.0/a/", "/a/", "/next/a/")} | {
        f"{n}a/index.html": built() for n in ("1.0/", "", "next/")
    }
    assert edits(sources, build) == [
        "versions/version-1.0/a.md:3",
        "versions/version-2.0/a.md:3",
        "docs/a.md:3",
    ]


@pytest.mark.parametrize("is_anothers", ["0", "1"])
def test_a_submodule_has_sources(monkeypatch, is_anothers):
    commit({"a.md": MARKDOWN}, cwd="texts")
    commit({"old/a.md": f"An earlier draft that went on and on. {MARKDOWN}"}, cwd="main")
    git("submodule", "add", "../texts", "content", cwd="main")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", is_anothers)
    with chdir("main"):
        [finding] = crawlcontract.scan(write("out", {"index.html": built()}), public_origin=ORIGIN).failing
    assert [source.edit.place for source in finding.sources] == ["content/a.md:3"]


def test_an_included_file_is_named():
    build = {"index.html": built(story=f"{STORY} {TIDE}")}
    sources = {
        "a.md": f"{STORY} {TIDE}\n\n{{% include see.md %}}",
        "_includes/see.md": MARKDOWN.replace(STORY, ""),
    }
    assert edits(sources, build) == ["_includes/see.md:3"]


def test_a_print_page_names_the_chapter_of_each_link():
    one, two = (
        f"{text} See [notes](notes.md) on {topic}."
        for text, topic in ((STORY * 2, "the cars"), (TIDE, "the mud"))
    )
    body = f'<main><p>{STORY * 2} See <a href="a/notes.html">notes</a> on the cars.'
    body += f'<p>{TIDE} See <a href="b/notes.html">notes</a> on the mud.'
    build = {"index.html": page(body=body), "a/notes.html": page()}
    assert edits({"a/one.md": one, "b/two.md": two}, build) == ["b/two.md:1"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("src/pages/index.jsx", '<Link to="/fares/">{translate("fares")}</Link>'),
        ("src/hero.jsx", '<a href={"/fares/"}>What it costs</a>'),
        ("site.config.js", 'footer: [{ label: "What it costs", to: "/fares/" }]'),
        ("moved.html", '<link rel="canonical" href="/fares/">'),
        ("layouts/menu.html", '<a href="{{ item.url }}">{{ item.title }}</a>'),
    ],
)
def test_a_generated_menu_is_not_blamed_on_another_link(name, text):
    build = {
        "index.html": page("/docs/a/"),
        "docs/a/index.html": page(body='<nav><a href="/fares/">Fares</a></nav>'),
    }
    assert edits({name: text}, build) == []


def test_the_references_of_a_minified_line_keep_their_own_source_lines():
    body = f'<nav><a href="/fares/">Costs</a></nav><main><p>{STORY}<p>See the {LINK} before you come'
    assert edits({"a.md": MARKDOWN}, {"index.html": page(body=body)}) == ["a.md:3"]


def test_a_sound_link_is_not_blamed_for_what_a_template_makes_of_it():
    body = f'<main><p id="fares">{STORY} <a href="/#fares">Fares</a>'
    build = {"index.html": page("/a/"), "a/index.html": page(body=body)}
    assert edits({"a.md": f"{STORY} [Fares](#fares)"}, build) == []


def test_a_noindex_that_a_layout_makes_is_traced_to_the_front_matter():
    build = {
        "index.html": page("/a/"),
        "a/index.html": built("", head=NOINDEX),
        "sitemap.xml": sitemap("/", "/a/"),
    }
    sources = {
        "a.md": f"---\ntitle: A\nhidden: true\n---\n{STORY}",
        "head.html": f"{{% if page.hidden %}}\n{NOINDEX}\n{{% endif %}}",
    }
    assert edits(sources, build) == ["a.md:3"]


def test_a_link_in_prose_is_not_blamed_on_a_template_that_could_compute_it():
    sources = {
        "a.md": MARKDOWN.replace("[fare table](/fares/)", "[[fare table]]"),
        "list.html": '<a href="/fares{{ path }}">{{ title }}</a>',
    }
    assert edits(sources) == []


def test_an_untranslated_copy_is_not_named_for_the_original():
    sources = {"a.md": f"{MARKDOWN} {TIDE} {{: .note}} words", "bn/a.md": f"{MARKDOWN} {TIDE}"}
    pages = {f"{folder}a/index.html": built(story=f"{STORY} {TIDE}") for folder in ("", "bn/")}
    assert edits(sources, {"index.html": page("/a/", "/bn/a/")} | pages) == ["a.md:3", "bn/a.md:3"]


@pytest.mark.parametrize(("origin", "lines"), [(ORIGIN, ["head.html:1"]), ("http://localhost:4000", [])])
def test_a_layouts_canonical_is_named_unless_the_base_url_is_at_fault(origin, lines):
    layout = canonical("{{ site.url }}{{ page.url }}.htm")
    assert edits({"head.html": layout}, {"index.html": page(head=canonical(f"{origin}/home.htm"))}) == lines


def test_one_definition_may_serve_a_link_and_a_picture_without_text():
    source = f"{STORY}\n\nSee the [fare table][t] before you come to the quay. ![][t]\n\n[t]: /fares/"
    assert set(edits({"a.md": source})) == {"a.md:5"}
