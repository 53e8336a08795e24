"""Follows the manual as a reader would. In the output that it shows, `...` stands for any text."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import httpx
import pytest
import yaml

from crawlcontract.api import configure, markdown
from tests.support.fixing import scan_quince
from tests.support.nginx import NGINX, nginx
from tests.support.sites import DEMO, DEMO_BEFORE, REPOSITORY, page, problems, write

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
ACTIONLINT = os.environ.get("ACTIONLINT") or shutil.which("actionlint")
_BLOCK = re.compile(r"^(?:Put .* `(\S+)`:\n\n)?```(\w+)\n((?s:.*?))^```", re.M)


def blocks(page, *languages):
    """Each fenced block: the file that the text puts it in, its language, and its text."""
    return [block for block in _BLOCK.findall(page.read_text(encoding="utf-8")) if block[1] in languages]


def shell(script, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(["bash", "-ec", script], env=os.environ | {"PATH": path} | variables, **streams)


def follow_console(text):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        result = shell(command)
        assert re.fullmatch(".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown))), result.stdout, re.S), (
            result.stdout
        )
        assert result.returncode == ("\nFailed: " in result.stdout), command


RUN = "console", "sql", "toml", "python"
SAVED = "markdown", "csv"  # only where the text puts them in a file


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, *RUN)], ids=lambda page: page.name)
def test_the_examples_of_a_page_work(page, demo, demo_before):
    for site in (DEMO, DEMO_BEFORE):
        shutil.copytree(site, f"fixtures/{site.name}")
    if page.name in ("README.md", "fixing.md"):  # which are read in a clone
        shutil.copytree(DEMO.with_name("demo-source"), "fixtures/demo-source")
        shell("git init -q && git add -A")
    for file, language, text in blocks(page, *RUN, *SAVED):
        if file:
            Path(file).write_text(text)
        elif language in SAVED:
            continue
        elif language == "console":
            follow_console(text)
        elif language == "toml":
            Path("example.toml").write_text(text)
            assert configure("example.toml").policy != configure().policy
        elif language == "python":
            exec(text, {})
        else:
            with duckdb.connect() as bare:
                for name, path in (("baseline", demo_before), ("candidate", demo)):
                    bare.execute(f"ATTACH '{path}' AS {name} (READ_ONLY); USE {name}")
                assert bare.execute(text).fetchall()


def test_the_example_policy_is_valid():
    assert configure(REPOSITORY / "crawlcontract.toml.example").crawl.host == "netlify"


def test_the_links_and_anchors_of_the_manual_work(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    assert problems(markdown([*PAGES, REPOSITORY / "CHANGELOG.md"])) == []


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_weekly_crawl_says_what_broke_and_what_that_costs():
    [(name, _, script)] = blocks(REPOSITORY / "docs/traffic.md", "sh")
    write(".", {name: script, "traffic/.keep": "", "site/index.html": page("/a.html"), "site/a.html": page()})
    with nginx("site", f"access_log {Path.cwd()}/traffic/access.log;") as address:
        httpx.get(address, trust_env=False)
        assert shell(f"sh {name} {address}").returncode == 0
        next(Path("crawls").glob("*.duckdb")).rename("crawls/2020-01-01.duckdb")
        Path("site/a.html").unlink()
        result = shell(f"sh {name} {address}")
    assert (result.returncode, result.stdout.count("(whole site)")) == (1, 2)
    report = Path("report.html").read_text(encoding="utf-8")
    assert "CC-DIFF-LOSS" in report
    assert "with 100% of visits, first seen" in report


def recipes():
    return [text for _, _, text in blocks(REPOSITORY / "docs/ci.md", "yaml")]


def gate_releases(run_job):
    """The first release passes, and one that breaks it is red however often it runs."""
    codes = []
    for site in (DEMO_BEFORE, DEMO, DEMO):
        shutil.rmtree("dist", ignore_errors=True)
        shutil.copytree(site, "dist")
        result = run_job()
        codes.append((result.returncode, "o baseline" in result.stdout, "CC-DIFF-LOSS" in result.stdout))
    return codes


GATED = [(0, True, False), (1, False, True), (1, False, True)]


def test_the_action_gates_on_its_baseline():
    [step] = [
        s
        for s in yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"]
        if s["id"] == "scan"
    ]
    steps = yaml.safe_load(recipes()[0])["jobs"]["crawlcontract"]["steps"]
    inputs = (
        {"snapshot": "crawlcontract.duckdb", "render": "false"}
        | steps[3]["with"]
        | {"args": "--host\nnetlify\n"}
    )
    variables = {name: inputs[re.search(r"inputs\.(\S+)", value)[1]] for name, value in step["env"].items()}

    def run_job():
        result = shell(step["run"], **variables)
        if result.returncode == 0 or "cancelled" in steps[4]["if"]:
            shell(steps[4]["run"])
        return result

    assert gate_releases(run_job) == GATED


def test_the_gitlab_job_gates_on_its_baseline():
    job = yaml.safe_load(recipes()[1])["crawlcontract"]

    assert "after_script" not in job
    assert gate_releases(lambda: shell("\n".join(job["script"]))) == GATED
    assert "<failure>" in Path(job["artifacts"]["reports"]["junit"]).read_text()


def test_the_recipe_for_suggestions_leaves_the_edits_in_the_checkout():
    scan_quince("[Notes](/dirt/)", "/dirt/")
    steps = yaml.safe_load(recipes()[2])["jobs"]["suggest"]["steps"]
    assert shell(steps[3]["run"]).returncode == 0
    assert "+[Notes](/loam/)" in shell("git diff").stdout


@pytest.mark.skipif(not ACTIONLINT, reason="actionlint is not installed")
def test_the_workflows_pass_actionlint():
    # As a local action, ours is checked too, and so are the recipe's inputs to it.
    shutil.copytree(REPOSITORY / ".github", ".github")
    Path("action").mkdir()
    shutil.copy(REPOSITORY / "action.yml", "action")
    Path(".github/workflows/site.yml").write_text(re.sub(r"OWNER/\S+", "./action", recipes()[0]))
    Path(".github/workflows/suggest.yml").write_text(re.sub(r"OWNER/\S+", "./action", recipes()[2]))
    result = shell(f"git init -q && {ACTIONLINT}")
    assert (result.returncode, result.stdout) == (0, "")
