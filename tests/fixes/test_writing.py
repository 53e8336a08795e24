"""`fix` writes to people's work: only addresses, only in tracked files, and each file whole."""

import resource
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import crawlcontract
from crawlcontract.sources.source_file import SourceFile
from tests.support.command import refusal, run
from tests.support.fixing import SNAPSHOT, STORY, built, fixed, scan_quince, scanned
from tests.support.git import commit, git
from tests.support.sites import write

NAME = "docs/fruit/quince.md"
TEXT = f"{STORY}\n\n[Notes](/dirt/)\n"


@pytest.fixture
def quince():
    scan_quince("[Notes](/dirt/)", "/dirt/")


@pytest.mark.parametrize("name", ["a.md", "a b/é.md", 'a"\tb.md'])
@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_git_applies_the_diff(name, line_end, encoding):
    def saved(address):
        return (
            (f"{STORY}\n\n[Notes]({address})\n" + "\n" * 9 + f"[Notes]({address})")
            .replace("\n", line_end)
            .encode(encoding)
        )

    scanned({name: saved("/dirt/")}, {"fruit/quince/index.html": built("/dirt/", "/dirt/")})
    patch = subprocess.run(
        [sys.executable, "-m", "crawlcontract", "fix", SNAPSHOT], capture_output=True
    ).stdout
    assert Path(name).read_bytes() == saved("/dirt/")
    git("apply", write(".", {"fix.diff": patch}) / "fix.diff")
    assert Path(name).read_bytes() == saved("/loam/")


def test_later_runs_go_on_from_earlier_ones():
    links = "/fruit/medlar/", "/dirt/#Late_Frost", "/loam/#late-frosts"
    markup = "[Notes]({}) [Notes]({}) [Notes]({})".format
    scan_quince(markup(*links), *links)
    assert fixed(rule="CC-LINK-FRAGMENT-001") == markup(links[0], "/dirt/#late-frost", links[2])
    assert fixed() == markup("/fruit/pear/", "/loam/#late-frost", links[2])
    assert (
        fixed(unsafe=True)
        == fixed(rule="CC-LINK-FRAGMENT-*")
        == markup("/fruit/pear/", *["/loam/#late-frost"] * 2)
    )
    again = run("fix", SNAPSHOT, "--unsafe")
    assert (again.returncode, again.stdout) == (0, "")


def test_an_unknown_rule_is_refused(quince):
    assert "CC-LINK-TARGET-002" in refusal("fix", SNAPSHOT, "--rule", "CC-LINK-TARGET-02")


def test_an_exclusion_keeps_an_address(quince):
    exclusion = 'rule_id = "CC-LINK-TARGET-002"\nurl_pattern = "/dirt/"\nreason = "Meant"'
    write(
        ".",
        {"crawlcontract.toml": f"[[exclusions]]\n{exclusion}"},
    )
    assert fixed() == "[Notes](/dirt/)"


def test_it_works_from_a_subfolder(quince, monkeypatch):
    monkeypatch.chdir("docs")
    assert run("fix", f"../{SNAPSHOT}", "--write").returncode == 0
    assert "/loam/" in Path("fruit/quince.md").read_text()


@pytest.mark.parametrize("later", [TEXT + "More.\n", None])
def test_a_file_that_changed_or_went_is_named_with_exit_code_1(quince, later):
    Path(NAME).write_text(later) if later else git("rm", NAME)
    result = run("fix", SNAPSHOT, "--write")
    assert result.returncode == 1
    assert f"changed since the scan; build and scan again\n  {NAME}:3" in result.stderr
    assert (Path(NAME).read_text() if Path(NAME).exists() else None) == later


def craft(**values):
    with duckdb.connect(SNAPSHOT) as connection:
        for column, value in values.items():
            connection.execute(f"UPDATE facts.rewrites SET {column} = ?", [value])


def all_files(top):
    return {path: path.read_bytes() for path in top.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "name",
    [
        "../out.md",
        "{top}/out.md",
        "link.md",
        "folder/out.md",
        ".git/a.md",
        ".tool/a.md",
        ".github/a.html",
        "untracked.md",
        "run.sh",
    ],
)
def test_a_crafted_snapshot_reaches_no_other_file(tmp_path, monkeypatch, name):
    write(tmp_path, {"out.md": TEXT})
    monkeypatch.chdir(
        write(
            "checkout",
            {"run.sh": TEXT, ".tool/a.md": TEXT, ".github/a.html": TEXT, "folder/out.md": TEXT, NAME: TEXT},
        )
    )
    Path("link.md").symlink_to("../out.md")
    scan_quince("[Notes](/dirt/)", "/dirt/", sources="docs")
    write(".", {".git/a.md": TEXT, "untracked.md": TEXT})
    Path("folder").rename("moved")
    Path("folder").symlink_to("..")
    craft(file=name.format(top=tmp_path))
    before = all_files(tmp_path)
    left = crawlcontract.fix(SNAPSHOT, write=True).left
    assert f"{name.format(top=tmp_path)}:3" in [one.place for some in left.values() for one in some]
    assert all_files(tmp_path) == before


@pytest.mark.parametrize(
    "values",
    [
        {"new": "/a) <script>alert(1)</script> [a](/b"},
        {"new": "/a\nMore text"},
        {"new": "{{.Site}}"},
        {"new": "javascript:alert%281%29"},
        {"new": "javascript&#58;alert%281%29"},
        {"new": ""},
        {"line": 1, "start": 1, "old": "Quinces", "new": "Pears"},
        {"start": 10, "old": "dirt", "new": "loam"},
        {"line": -5, "start": -1},
    ],
)
def test_a_crafted_snapshot_writes_nothing_but_an_address(quince, values):
    craft(**values)
    assert fixed() == "[Notes](/dirt/)"


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        ("a.yml", "uses: actions/checkout@v6", "actions/checkout@v6", "other/checkout@v6"),
        ("a.yml", "image: library/nginx", "library/nginx", "other/nginx"),
        ("a.yml", "repo: https://example.org/a", "https://example.org/a", "https://example.net/a"),
        ("package.json", '{"url": "/a/"}', "/a/", "/b/"),
        ("conf.py", 'output_dir = "/a/"', "/a/", "/b/"),
        ("a.rst", ".. include:: ../a.txt", "../a.txt", "../b.txt"),
        ("a.html", '<a href="{{ "/a/" | relURL }}">', '{{ "/a/" | relURL }}', '{{ "/a/" | readFileURL }}'),
    ],
)
def test_a_crafted_snapshot_changes_no_setting_and_no_helper(quince, name, text, old, new):
    commit({name: text})
    craft(file=name, line=1, start=text.index(old) + 1, old=old, new=new, digest=SourceFile("", text).digest)
    assert fixed(name) == text


@pytest.mark.parametrize("values", [{"file": "../a.md"}, {"new": "/a) <script>"}])
def test_sarif_passes_on_no_crafted_edit(quince, values):
    craft(**values)
    assert "artifactChanges" not in run("check", SNAPSHOT, "--format", "sarif").stdout


def test_a_full_disk_leaves_the_old_file_and_no_draft(quince):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    assert f"Cannot write {NAME}" in refusal("fix", SNAPSHOT, "--write", preexec_fn=limit_files)
    assert all_files(Path("docs")) == {Path(NAME): TEXT.encode()}


def test_a_kill_leaves_the_old_file_and_a_second_run_ends_the_work(quince):
    script = "import os, crawlcontract; os.fsync = lambda _: os.kill(os.getpid(), 9); "
    killed = subprocess.run([sys.executable, "-c", f"{script}crawlcontract.fix('{SNAPSHOT}', write=True)"])
    assert (killed.returncode, Path(NAME).read_text()) == (-9, TEXT)
    assert fixed() == "[Notes](/loam/)"
