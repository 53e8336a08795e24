import csv
import io
import json
import os
import pty
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.command import COMMAND, refusal, run
from tests.support.sites import DEMO, DEMO_BEFORE, ORIGIN, page, write


@pytest.mark.parametrize(
    ("flags", "code"),
    [("", 0), ("--fail-on warning", 1), ("--fail-on info", 1), ("--fail-on never --fail-on-non-200", 0)],
)
def test_the_exit_code_follows_the_gate(flags, code):
    write("site", {"index.html": page(), "orphan.html": page()})
    assert run("scan", *flags.split(), "site").returncode == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("scan missing", "missing does not exist"),
        ("scan site --snapshot report.json", "--format json"),
        ("scan site --snapshot site/a.duckdb", "published with the site"),
        ("scan site --snapshot notes.txt", "left as it is"),
        ("scan site --baseline crawlcontract.duckdb", "replace the baseline"),
        ("scan site --output site/index.html", "which this command reads"),
        ("scan site --output crawlcontract.duckdb", "overwrite an input"),
        ("scan site --output notes.txt/report.json", "Cannot write"),
        ("scan site --host vercel --output vercel.json", "overwrite an input"),
        ("scan site --urls notes.txt --output notes.txt", "overwrite an input"),
        ("scan site --redirect-map notes.txt --output notes.txt", "overwrite an input"),
        ("scan site --format json,sarif", "terminal and one other"),
        ("scan site --format jsno", "Did you mean `json`?"),
        ("scan site --fail-on-new", "--baseline or --known"),
        ("scan site --public-origin example.com", "such as https://example.com"),
        ("scan site --timeout soon", "`soon`"),
        ("scan site --policy missing.toml", "missing.toml"),
        ("check notes.txt", "not a crawlcontract snapshot"),
        ("accept crawlcontract.duckdb --known notes.txt", "notes.txt:1"),
        ("explain crawlcontract.duckdb /vist/", "Did you mean https://example.com/visit/?"),
        ("sql crawlcontract.duckdb dead-target", "Did you mean `dead-targets`?"),
        ("sql crawlcontract.duckdb links-to", "--param url=VALUE"),
        ("sql crawlcontract.duckdb gone", "--baseline"),
        ("rules show CC-ORPHAN-002", "Did you mean `CC-ORPHAN-001`?"),
    ],
)
def test_bad_input_is_named_and_harms_no_file(demo, arguments, message):
    write(".", {"site/index.html": page(), "notes.txt": "My notes\n"})
    shutil.copy(demo, "crawlcontract.duckdb")

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before = files()
    assert message in refusal(*arguments.split())
    assert files() == before


def test_the_terminal_report_yields_stdout_to_another_format(demo):
    result = run("check", demo, "--format", "terminal,json")
    assert (json.loads(result.stdout)["summary"]["errors"], "fix:" in result.stderr) == (4, True)


def test_the_extension_of_the_output_picks_the_format(demo):
    assert run("check", demo, "--out", "reports/a.sarif").stdout == ""
    assert json.loads(Path("reports/a.sarif").read_text())["version"] == "2.1.0"


def test_the_github_format_appends_to_the_step_summary(demo):
    Path("summary.md").write_text("Earlier\n")
    run("check", demo, "--format", "github", env={"GITHUB_STEP_SUMMARY": "summary.md"})
    assert Path("summary.md").read_text().startswith("Earlier\n## ❌ crawlcontract")


def on_a_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"} | variables
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        seen = b""
        with suppress(OSError):
            while chunk := os.read(ours, 65_536):
                seen += chunk
    os.close(ours)
    return seen.decode()


def test_colour_and_progress_are_for_terminals_only():
    seen, piped = on_a_terminal("scan", DEMO), run("scan", DEMO)
    assert "\x1b[31m" in seen
    assert "done, " in seen
    assert "\x1b[31m" not in on_a_terminal("scan", DEMO, NO_COLOR="1")
    assert ("\x1b" in piped.stdout, piped.stderr) == (False, "")


def test_a_reader_that_leaves_does_not_change_the_exit_code(demo):
    with subprocess.Popen(
        [*COMMAND, "check", demo], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_known_file_is_sorted_and_survives_an_editor():
    write("site", {"index.html": page("/b", "/a b", "http://a b")})
    run("scan", "site", "--public-origin", ORIGIN)
    run("accept", "crawlcontract.duckdb")
    known = Path("crawlcontract-known.txt")
    assert [line for line in known.read_text().splitlines() if "LINK" in line] == [
        "CC-LINK-SYNTAX-001 / http://a%20b",
        "CC-LINK-TARGET-001 /a%20b",
        "CC-LINK-TARGET-001 /b",
    ]
    known.write_text(known.read_text(), "utf-8-sig", newline="\r\n")
    assert run("check", "crawlcontract.duckdb", "--known", known, "--fail-on", "info").returncode == 0


def test_pruning_adds_nothing_and_keeps_what_a_partial_scan_did_not_see():
    known = write(".", {"known.txt": "CC-LINK-TARGET-001 /fixed\n"}) / "known.txt"
    for flags, is_kept in ((["--max-depth", 0], True), ([], False)):
        run("scan", DEMO, *flags)
        run("accept", "crawlcontract.duckdb", "--known", known, "--prune")
        assert known.read_text().splitlines()[1:] == ["CC-LINK-TARGET-001 /fixed"] * is_kept


def test_a_clean_site_says_so():
    result = run("scan", DEMO_BEFORE, "--public-origin", ORIGIN)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "Passed: No issues found.")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("table", "a    b\n---  ------\nx|y  [1, 2]\n"),
        ("csv", 'a,b\nx|y,"[1, 2]"\n'),
        ("json", '[\n{"a": "x|y", "b": [1, 2]}\n]\n'),
        ("markdown", "| a | b |\n| --- | --- |\n| x\\|y | \\[1, 2\\] |\n"),
    ],
)
def test_sql_in_each_format(demo, name, expected):
    assert run("sql", demo, "SELECT $a AS a, [1, 2] AS b", "-p", "a=x|y", "--format", name).stdout == expected


def test_sql_from_a_file_or_stdin(demo):
    query = "\ufeffSELECT count(*) AS n\r\nFROM pages;"
    Path("q.sql").write_text(query)
    assert (
        run("sql", demo, "--file", "q.sql").stdout
        == run("sql", demo, "-", stdin=query).stdout
        == "n\n--\n11\n"
    )


def test_a_spreadsheet_will_not_run_a_csv_cell(demo):
    text = run("sql", demo, "SELECT '=1+1', ' @a', -1, 'a=b'", "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(text)))[1] == ["'=1+1", "' @a", "-1", "a=b"]


def test_sql_streams(demo):
    with subprocess.Popen(
        [*COMMAND, "sql", demo, "FROM range(1_000_000_000_000)"], stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().strip() == b"range"
        process.stdout.close()
        assert process.wait() == 0


def test_sql_without_a_query_lists_what_can_be_asked(demo):
    listing = run("sql", demo).stdout
    assert all(name in listing for name in ("sitemap_entries", "word_count", "dead-targets"))
    assert json.loads(run("sql", demo, "--format", "json").stdout)[0]["name"] == "pages"


def test_migrate_leaves_a_current_snapshot_alone(demo):
    assert "already at schema version 3" in run("migrate", shutil.copy(demo, "a.duckdb")).stdout


def test_rules_are_listed_with_the_policys_severity_and_shown():
    Path("crawlcontract.toml").write_text('[rules]\nCC-ORPHAN-001 = "off"')
    listed = {
        rule["id"]: rule["severity"] for rule in json.loads(run("rules", "list", "--format", "json").stdout)
    }
    assert (listed["CC-ORPHAN-001"], listed["CC-LINK-TARGET-001"]) == ("off", "error")
    assert "WHERE indexable AND NOT reachable" in run("rules", "show", "orphan-001").stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("sql", "= ''", "<> ''", "expected, and not found: /untitled"),
        ("sql", "coalesce(title, '') = ''", "true", "found, and not expected: /"),
        ("toml", "[case.files]", 'sources."/untitled" = ["a.html"]\n[case.files]', "not ['a.html']"),
        ("toml", '["/untitled"]', "[]", "a rule that finds nothing would pass"),
    ],
)
def test_a_scaffolded_rule_passes_until_it_is_broken(file, old, new, complaint):
    run("rules", "new", "SHOP-001")
    assert run("rules", "test").returncode == 0
    path = Path(f"crawlcontract-rules/shop-001.{file}")
    path.write_text(path.read_text().replace(old, new))
    result = run("rules", "test")
    assert (result.returncode, complaint in result.stdout) == (1, True)
    assert "left as it is" in refusal("rules", "new", "SHOP-001")


def test_accept_keeps_a_teams_comments(demo):
    known = Path("crawlcontract-known.txt")
    known.write_text("# Why\nCC-LINK-TARGET-001 /fixed\nCC-LINK-TARGET-001 /guides/winter/\n# Last\n")
    for _ in range(2):
        run("accept", demo, "--prune")
    assert known.read_text().splitlines()[1:] == ["# Why", "CC-LINK-TARGET-001 /guides/winter/", "# Last"]


def test_an_unwritable_step_summary_leaves_no_pass_and_no_snapshot():
    assert "Cannot write" in refusal(
        "scan", DEMO_BEFORE, "--format", "github", env={"GITHUB_STEP_SUMMARY": "."}
    )
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", ["table", "csv", "json", "markdown"])
def test_a_cell_is_no_command_in_a_ci_log(demo, name):
    query = "SELECT unnest([' ::error::x', 'a' || chr(10) || '::error::y ##[error]', chr(27) || '[2J'])"
    assert not re.search(r"(?m)^\s*::|##\[|\x1b", run("sql", demo, query, "--format", name).stdout)
