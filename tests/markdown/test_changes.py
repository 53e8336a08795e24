"""The causes and the fixes of findings in Markdown files."""

from pathlib import Path

import crawlcontract
from crawlcontract import markdown
from tests.support.fixing import SNAPSHOT, STORY, built, scanned
from tests.support.git import commit, git
from tests.support.sites import ORIGIN


def fixed(name, **flags):
    markdown(snapshot=SNAPSHOT)
    crawlcontract.fix(SNAPSHOT, write=True, **flags)
    return Path(name).read_text()


def move(old, new):
    git("checkout", "-B", "work")
    Path(new).parent.mkdir(parents=True, exist_ok=True)
    git("mv", old, new)


def test_letter_case_and_punctuation_are_fixed_in_each_style():
    text = """[a](../Docs/Set%20up.md#A-B) [b](/docs/set%20up.MD?plain=1) [c][key] [d][key] [e](/DOCS/)
<img
  src="../IMG/a.png">

[key]: <./Set up.md>
"""
    commit({"docs/a.md": text, "docs/set up.md": "# A - B", "img/a.png": ""})
    fixed("docs/a.md", unsafe=True)
    assert (
        fixed("docs/a.md")
        == """[a](set%20up.md#a---b) [b](/docs/set%20up.md?plain=1) [c][key] [d][key] [e](/docs/)
<img
  src="../img/a.png">

[key]: <./set%20up.md>
"""
    )


def test_a_renamed_file_is_the_cause_and_is_followed():
    commit({"README.md": "[a](docs/old.md#use) `docs/old.md`", "docs/old.md": f"# Use\n{STORY}"})
    move("docs/old.md", "guide/new.md")
    [cause] = markdown().causes
    assert (cause.kind, cause.edit.file, cause.is_changed) == ("renamed_page", "guide/new.md", True)
    assert fixed("README.md") == "[a](guide/new.md#use) `docs/old.md`"


def test_a_moved_folder_and_the_relative_links_in_it():
    inner = f"{STORY} [up](../README.md) [b](b.md) [never](../gone.md)"
    commit({"README.md": "[a](docs/) [b](docs/b.md)", "docs/a.md": inner, "docs/b.md": "Pears"})
    move("docs", "manual/en")
    assert fixed("README.md") == "[a](manual/en/) [b](manual/en/b.md)"
    assert Path("manual/en/a.md").read_text() == inner.replace("../README", "../../README")


def test_a_renamed_heading_is_followed():
    commit({"a.md": "[a](b.md#old-name)", "b.md": f"[up](#old-name)\n\n## Old name\n\n{STORY}"})
    commit({"b.md": f"[up](#old-name)\n\n## Fresh & new\n\n{STORY}"}, branch="work")
    assert [(cause.kind, cause.edit.place) for cause in markdown().causes] == [("renamed_heading", "b.md:3")]
    assert fixed("a.md") == "[a](b.md#fresh--new)"
    assert "[up](#fresh--new)" in Path("b.md").read_text()


def test_a_namesake_elsewhere_is_only_a_guess():
    text = "[a](docs/setup.md) [b](setup) [c](setup.html)"
    commit({"docs/a.md": text, "docs/setup.md": ""})
    assert fixed("docs/a.md") == text
    assert fixed("docs/a.md", unsafe=True) == "[a](setup.md) [b](setup.md) [c](setup.md)"


def test_a_link_into_the_site_follows_its_redirect():
    scanned({"README.md": f"See {ORIGIN}/dirt/."}, {"fruit/quince/index.html": built()}, markdown="*.md")
    crawlcontract.fix(SNAPSHOT, write=True)
    assert Path("README.md").read_text() == f"See {ORIGIN}/loam/."


def test_an_anchor_that_may_work_on_a_generated_site_is_only_a_guess():
    text = "## A & B\n\n[Notes](#a-b)\n"
    commit({"web/mkdocs.yml": "", "web/docs/a.md": text, "notes/b.md": text})
    assert markdown().notices[0].startswith("web/mkdocs.yml shows")
    assert (fixed("web/docs/a.md"), fixed("notes/b.md")) == (text, text.replace("a-b", "a--b"))
    assert "#a--b" in fixed("web/docs/a.md", unsafe=True)


def test_a_deleted_folder_does_not_follow_the_one_file_that_was_kept():
    commit({"README.md": "[a](examples/)", "examples/a.py": STORY, "examples/b.py": "b", "src/c.py": "c"})
    move("examples/a.py", "src/a.py")
    git("rm", "-r", "examples")
    assert fixed("README.md") == "[a](examples/)"


def test_another_number_is_no_other_punctuation():
    commit({"a.md": "[a](v1.1.md)", "v11.md": ""})
    assert fixed("a.md") == "[a](v1.1.md)"


def test_a_file_of_github_is_fixed_and_keeps_the_anchors_that_github_reads():
    commit({".github/SUPPORT.md": "[a](../B.md#Use) [b](../B.md?plain=1#L3)", "b.md": "# Use"})
    assert fixed(".github/SUPPORT.md") == "[a](../b.md#Use) [b](../b.md?plain=1#L3)"
