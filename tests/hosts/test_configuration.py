"""Where a host's configuration is found, and how reports name it."""

import subprocess
from pathlib import Path

import pytest

import crawlcontract
from tests.support.command import run
from tests.support.sites import ORIGIN, page, problems, write

BUILD = {"apps/docs/dist/index.html": page("/old", "/api/gone"), "apps/docs/dist/new.html": page(title="New")}
REDIRECT = "[[redirects]]\nfrom = '/old'\nto = '/new'\n"


def scanned(files, **settings):
    write(".", BUILD | files)
    return crawlcontract.scan("apps/docs/dist", public_origin=ORIGIN, **settings)


@pytest.mark.parametrize(
    ("files", "read"),
    [
        (
            {"apps/docs/netlify.toml": "[build]\npublish = 'dist'", "netlify.toml": ""},
            ["apps/docs/netlify.toml"],
        ),
        ({"apps/docs/netlify.toml": "[build]\npublish = 'apps/docs/dist'"}, ["apps/docs/netlify.toml"]),
        ({"netlify.toml": "[build]\nbase = 'apps/docs'\npublish = 'dist'"}, ["netlify.toml"]),
        ({"netlify.toml": "[build]\npublish = 'dist'"}, []),
        ({"netlify.toml": "[build]\nbase = 'apps/shop'"}, []),
        ({"apps/vercel.json": '{"outputDirectory": "shop/dist"}', "vercel.json": "{}"}, ["vercel.json"]),
        ({"apps/docs/dist/vercel.json": '{"outputDirectory": "public"}'}, ["vercel.json"]),
        ({"apps/shop/netlify.toml": "", "apps/docs/_redirects": "/old /new"}, []),
    ],
)
def test_the_nearest_file_that_publishes_the_build_is_read(files, read):
    assert scanned(files).scan["host_configuration"] == read


def test_the_search_ends_at_the_top_of_the_repository(monkeypatch):
    write(".", BUILD | {"netlify.toml": "", "apps/vercel.json": "{}", "apps/.git": "", "elsewhere/a": ""})
    monkeypatch.chdir("elsewhere")
    assert crawlcontract.scan("../apps/docs/dist").scan["host_configuration"] == ["vercel.json"]


@pytest.mark.parametrize(
    ("host", "name", "text"),
    [
        ("netlify", "netlify.toml", "[build]\npublish = 'other'"),
        ("cloudflare-workers", "wrangler.toml", "[assets]\ndirectory = 'other'"),
    ],
)
def test_the_report_says_that_a_file_was_not_used_and_none_was_found(host, name, text):
    reasons = " ".join(
        gap.reason for gap in scanned({name: text}, host=host).not_evaluated if gap.subject == name
    )
    assert "publishes `other`" in reasons
    assert "none for this build was found" in reasons


@pytest.mark.parametrize(
    ("name", "is_dead"),
    [
        ("gone.yaml", True),
        ("gone.d.ts", True),
        ("index.ts", True),
        ("v1/gone.ts", True),
        ("gone.ts", False),
        ("gone/index.py", False),
        ("[id].js", False),
        ("[...path].js", False),
    ],
)
def test_code_in_the_folder_api_answers_only_the_paths_that_it_is_named_for(name, is_dead):
    verdict = scanned({"apps/docs/vercel.json": "{}", f"apps/docs/api/{name}": ""}, host="vercel")
    assert ("LINK-TARGET-001 /api/gone" in problems(verdict)) == is_dead


@pytest.mark.parametrize("target", ["/api", "/api/", "/api/index", "/api/index.ts", "api/index.ts?path=$1"])
@pytest.mark.parametrize(
    "rule",
    ['"rewrites": [{"source": "/(.+)", "destination": "%s"}]', '"routes": [{"src": "/(.+)", "dest": "%s"}]'],
)
def test_a_rewrite_can_name_a_function_in_each_of_its_forms(rule, target):
    files = {"apps/docs/vercel.json": "{" + rule % target + "}", "apps/docs/api/index.ts": ""}
    files["apps/docs/dist/index.html"] = page("/old", "/new.html")
    assert problems(scanned(files, host="vercel")) == []


@pytest.mark.parametrize("tracing", [[], ["--no-sources"]])
def test_annotations_name_files_from_the_top_wherever_the_commands_run(tracing):
    write(".", BUILD | {"apps/docs/netlify.toml": REDIRECT.replace("/new", "/lost"), "apps/urls.txt": "/x"})
    subprocess.run("git init -q && git add -A", shell=True, check=True)
    scan = (
        "scan",
        "docs/dist",
        "--public-origin",
        ORIGIN,
        "--urls",
        "urls.txt",
        "--format",
        "github",
        *tracing,
    )
    said = run(*scan, cwd="apps").stdout
    assert (
        run("check", Path("apps/crawlcontract.duckdb").resolve(), "--format", "github", cwd="/").stdout
        == said
    )
    for name in ("apps/docs/netlify.toml", "apps/urls.txt", "apps/docs/dist/index.html"):
        assert f"file={name}," in said
