"""Which files are read, and what their links lead to."""

import codecs
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract import CrawlContractError, markdown
from tests.support.git import commit, git
from tests.support.sites import problems, write


def links(*addresses):
    return "".join(f"[Link](<{address}>)\n" for address in addresses)


def dead_among(addresses, files, holder="docs/a.md"):
    commit(files | {holder: links(*addresses)})
    return {place.written for finding in markdown().findings for place in finding.sources}


def test_paths_resolve_as_on_github():
    files = {"docs/my notes.md": "", "docs/é.png": "", "src/x.py": "", "LICENSE": ""}
    sound = [
        "my notes.md",
        "my%20notes.md?plain=1#L2",
        "./%C3%A9.png?raw=true",
        "/src/x.py#L1-L9",
        "../src",
        "/",
        "",
    ]
    sound += ["..//LICENSE", "mailto:a@example.com", "//example.com/x", "#top"]
    dead = ["LICENSE", "../license", "..\\LICENSE", "/SRC/", "a", "www.example.com", "a@example.com"]
    assert dead_among(sound + dead, files) == set(dead)


def test_a_link_may_leave_the_tree_only_for_a_page_of_github():
    sound = [
        "../../issues/1",
        "/../../wiki",
        "../gh-pages/a.md",
        "../v1.2/",
        "../../../other/pulls",
        "../../",
    ]
    dead = ["../b.md", "../docs/b.md", "../logo.png", "../../guide/b.md", "../../../other/guide/b.md"]
    sound, dead = [*sound, "../../packages"], [*dead, "../packages/a.txt", "../../packages/a.txt"]
    assert dead_among(sound + dead, {"docs/b.md": "", "packages/a.txt": ""}, holder="README.md") == set(dead)


def test_a_folder_above_the_top_is_dead_unless_it_may_be_a_branch(tmp_path_factory, monkeypatch):
    commit({"README.md": links("../media/a.png", "../guide/setup.md")})
    git("branch", "media")
    assert problems(markdown()) == ["LINK-TARGET-001 repo:/../guide/setup.md"]
    origin = Path.cwd().as_uri()
    for flag in ("--depth=1", "--single-branch"):
        monkeypatch.chdir(tmp_path_factory.mktemp("clone"))
        git("clone", flag, origin, ".")
        verdict = markdown()
        assert (verdict.findings, len(verdict.not_evaluated)) == ([], 1)


def test_a_pull_request_template_may_link_from_the_pull_request():
    addresses = ["../blob/main/README.md", "../gone.md"]
    assert dead_among(addresses, {}, holder=".github/PULL_REQUEST_TEMPLATE.md") == {"../gone.md"}


def test_anchors_of_files_and_of_folders():
    files = {".github/README.md": "# Top one", "b/readme.md": "# Été", "c/x.txt": "", "d/README.rst": ""}
    sound = [
        "/#top-one",
        "/b#été",
        "/b/#ÉTÉ",
        "/b/readme.md#user-content-%C3%A9t%C3%A9",
        "/c#readme",
        "/d#any",
    ]
    dead = ["/#gone", "/b/#gone", "/c#any", "#/route", "#a=b"]
    assert dead_among(sound + dead, files) == set(dead)


def test_what_git_does_not_track_is_dead():
    commit({"a.md": links("new.md", "deleted.md"), "deleted.md": ""})
    write(".", {"new.md": links("nowhere.md")})
    Path("deleted.md").unlink()
    messages = [one.message for one in markdown().findings]
    assert messages == ["Linked, but is not in the repository", "Linked, but is not tracked by git"]
    assert problems(markdown("new.md")) == ["LINK-TARGET-001 repo:/nowhere.md"]


def test_named_files_and_folders_are_relative_to_the_working_directory(monkeypatch):
    commit({name: links(f"gone-{name[-4]}") for name in ("a.md", "docs/b.md", "docs/sub/c.md")})
    monkeypatch.chdir("docs")
    assert [len(markdown(files).findings) for files in ((), "b.md", ".", ["sub", "../a.md"], "*/*.md")] == [
        3,
        1,
        2,
        2,
        1,
    ]


def test_submodules_symbolic_links_and_a_sparse_checkout_accuse_nobody(tmp_path_factory):
    other = tmp_path_factory.mktemp("other")
    commit({"inner.md": links("gone.md")}, cwd=other)
    Path("alias.md").symlink_to(other / "inner.md")
    commit({"a.md": links("lib", "lib/inner.md", "alias.md#any", "far/b.md#any"), "far/b.md": ""})
    git("submodule", "add", str(other), "lib")
    git("update-index", "--skip-worktree", "far/b.md")
    Path("far/b.md").unlink()
    verdict = markdown()
    assert verdict.findings == []
    assert [gap.subject for gap in verdict.not_evaluated] == [
        "1 URL, such as repo:/lib/inner.md",
        "alias.md",
        "far/b.md",
    ]


def test_a_symbolic_link_to_a_tracked_file_stands_for_it():
    Path("README.md").symlink_to("pkg/README.md")
    commit({"pkg/README.md": "# Use\n[Own](gone.md)", "a.md": links("README.md#use", "README.md#gone")})
    assert problems(markdown("README.md")) == ["LINK-TARGET-001 repo:/pkg/gone.md"]
    assert problems(markdown("a.md")) == ["LINK-FRAGMENT-001 repo:/README.md#gone"]


def test_only_named_files_may_all_be_excluded():
    commit({"a.md": links("gone.md")})
    assert not markdown("a.md", exclude="repo:/**").failed
    with pytest.raises(CrawlContractError, match="No Markdown file is left"):
        markdown(exclude="repo:/**")


def test_outside_a_checkout_every_file_counts():
    write(
        ".", {"a.md": links(".github/b.md", "gone.md"), ".github/b.md": "", "node_modules/c.md": links("x")}
    )
    assert problems(markdown()) == ["LINK-TARGET-001 repo:/gone.md"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: f'{text}`<meta charset="iso-8859-1">`'.encode(),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(save):
    commit({"A.MD": save("# Café à la crème\n\n[Voilà](#caf%C3%A9-%C3%A0-la-cr%C3%A8me)\n[Été](#gone)\n")})
    assert [(one.url, one.sources[0].edit.line) for one in markdown().findings] == [("repo:/A.MD#gone", 4)]


def test_a_local_address_is_a_fault_unless_a_reader_is_meant_to_run_it():
    text = "[App](http://localhost:3000/a.md) ![Shot](C:\\Users\\a.png) [Notes](file:///home/a.txt)"
    commit({"a.md": text})
    assert [one.rule.id for one in markdown().findings] == ["CC-HOST-LEAK-001", "CC-HOST-LEAK-002"]


@pytest.mark.parametrize(
    ("files", "settings", "complaint"),
    [
        ("gone.md", {}, "does not exist"),
        ("wide.md", {}, "UTF-16 without"),
        ("b.txt", {}, "not a Markdown file"),
        ("..", {}, "is outside"),
        ((), {"exclude": "/docs/**"}, r"write repo:/docs/\*\*"),
        ((), {"render": True}, "setting for a site"),
        ((), {"output": "a.md"}, "would overwrite"),
    ],
)
def test_bad_input_is_refused(files, settings, complaint):
    commit({"a.md": "", "b.txt": "", "wide.md": "[a](b)".encode("utf-16-le")})
    with pytest.raises(CrawlContractError, match=complaint):
        crawlcontract.markdown(files, **settings)
