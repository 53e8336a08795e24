import json
from pathlib import Path
from urllib.parse import quote

import pytest

import crawlcontract
from tests.support.command import refusal, run
from tests.support.server import redirect, reply
from tests.support.sites import DEMO, page

TOKEN = "Zk9x/Qm2+Lw8VtR4pYs7Ab=="


def stored():
    with crawlcontract.open("crawlcontract.duckdb") as snapshot:
        tables = snapshot.query("SELECT schema_name || '.' || table_name AS name FROM duckdb_tables()")
        return repr([snapshot.query(f"FROM {table['name']}") for table in tables])


@pytest.mark.parametrize(
    "echo",
    [
        quote(TOKEN, safe=""),
        quote(quote(TOKEN, safe="")),
        quote(TOKEN).replace("%3D", "%3d"),
        "x" * 185 + TOKEN,
    ],
)
def test_an_echo_in_any_encoding_is_redacted(serve, echo):
    block = json.dumps({"token": TOKEN}).replace("/", "\\/").replace("+", "\\u002B")
    body = f'<a href="/s?t={echo}">{echo}</a><script type="application/ld+json">{block}</script>'
    crawlcontract.scan(serve({"/": page(body=body)}).url, header=f"Authorization: Bearer {TOKEN}")
    assert "Zk9x" not in stored()


@pytest.mark.parametrize("cookie", ["839201748392017", '"Lw8VtR4pYs7Ab"'])
def test_each_cookie_value_is_a_secret(serve, cookie):
    value = cookie.strip('"')
    crawlcontract.scan(serve({"/": page(f"/u/{value}")}).url, header=f"Cookie: theme=dark; id={cookie}")
    assert value not in stored()


def test_a_token_in_the_typed_url_is_sent_and_never_kept(serve):
    def home(request):
        (redirect("/", 307) if "?" in request.path else reply(200, page(title="Ab3dEf6hIj9k Ab3dEf6hUser")))(
            request
        )

    server = serve({"/": home})
    typed = server.url.replace("//", "//Ab3dEf6hUser@") + "?x-vercel-protection-bypass=Ab3dEf6hIj9k"
    result = run("scan", typed)
    assert "/?x-vercel-protection-bypass=Ab3dEf6hIj9k" in server.paths
    assert result.returncode == 0
    server.routes["/"] = reply(401)
    said = result.stdout + refusal("scan", typed) + refusal("scan", typed.removeprefix("http://"))
    assert "Ab3dEf6h" not in stored() + said


@pytest.mark.parametrize(
    "arguments", [(DEMO, "--header=Authorization:", "Bearer", "hunter2"), ("--header", "X-Key:", "hunter2")]
)
def test_an_unquoted_header_is_not_printed(arguments):
    complaint = refusal("scan", *arguments)
    assert "Quote each header" in complaint
    assert "hunter2" not in complaint


def test_a_value_in_place_of_a_variables_name_is_not_printed(serve):
    Path("crawlcontract.toml").write_text('[scan]\nheaders_from_env = { X-Key = "hunter2" }')
    complaint = refusal("scan", serve({}).url)
    assert "X-Key" in complaint
    assert "hunter2" not in complaint


def test_a_secret_in_a_pattern_is_neither_stored_nor_printed_and_the_pattern_still_matches(serve):
    secret = "k7Qw-2mZp9.Lx4"
    excuse = "[[exclusions]]\nrule_id = 'CC-LINK-TARGET-001'\nreason = 'Shared'\nurl_pattern = '/{}/{}'\n"
    Path("crawlcontract.toml").write_text(excuse.format("a", secret) + excuse.format("unused", secret))
    server, header = serve({"/": page(f"/a/{secret}", f"/b/{secret}")}), ("--header", f"X-Token: {secret}")
    results = [
        run("scan", server.url, *header, "--exclude", f"/b/{secret}"),
        run("check", "crawlcontract.duckdb"),
    ]
    assert [(result.returncode, "1 excluded" in result.stdout) for result in results] == [(0, True)] * 2
    assert f"/b/{secret}" not in server.paths
    malformed = refusal("scan", server.url, *header, "--exclude", f"b/{secret}")
    assert "2mZp9" not in f"{stored()}{[one.stdout + one.stderr for one in results]}{malformed}"


def test_an_echo_that_is_stored_in_lower_case_is_redacted(serve):
    head = f'<meta name="{TOKEN}" content="noindex">'
    crawlcontract.scan(serve({"/": page(head=head)}).url, header=f"Authorization: Bearer {TOKEN}")
    assert "zk9x" not in stored()
