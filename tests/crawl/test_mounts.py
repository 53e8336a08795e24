import json
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract import CrawlContractError
from tests.support.command import run
from tests.support.git import commit
from tests.support.sites import ORIGIN, page, problems, write

PLAY = {"index.html": page("gone/", "a.html#part"), "a.html": page(body='<p id="part">'), "404.html": page()}


@pytest.mark.parametrize("host", ["generic", "nginx", "github-pages", "netlify", "vercel"])
@pytest.mark.parametrize(
    ("base", "path"), [("/", "/tools/play"), ("/docs/", "/docs/play/"), ("/docs/", "/play/")]
)
def test_a_further_build_is_part_of_the_site(scan, host, base, path):
    write("play", PLAY)
    folder = path.rstrip("/") + "/"
    verdict = scan({"index.html": page(folder)}, public_origin=ORIGIN + base, mount=f"{path}=play", host=host)
    assert [one.url for one in verdict.findings if one.severity != "info"] == [f"{ORIGIN}{folder}gone/"]
    assert verdict.pages == 3


def test_it_hides_what_was_there_and_the_rules_of_the_main_build_apply(scan):
    write("app", {"index.html": page("/app/route")})
    write("inner", {"index.html": page()})
    files = {
        "index.html": page("/app/", "/app/inner/", "/play/old.html"),
        "play/old.html": page(),
        "_redirects": "/app/* /app/index.html 200",
    }
    mounts = ["/app/inner=inner", "/app=app", "/play=inner"]
    found = problems(scan(files, mount=mounts, host="netlify"))
    assert [one for one in found if "ORPHAN" not in one] == ["LINK-TARGET-001 /play/old.html"]


def test_the_rest_of_the_domain_can_be_a_build(scan):
    write(
        "home", {"index.html": page("/docs/", "/docs/gone/"), "robots.txt": "User-agent: *\nDisallow: /cart"}
    )
    verdict = scan({"index.html": page("/", "/cart")}, public_origin=f"{ORIGIN}/docs/", mount="/=home")
    assert problems(verdict) == ["LINK-TARGET-001 /gone/"]


@pytest.mark.parametrize("base", ["/", "/docs/"])
def test_a_place_names_the_file_in_the_mounted_folder(base):
    commit({"conf/policy.toml": '[scan]\nmount = "/play/=../playground"'})
    write("playground", PLAY)
    flags = "--public-origin", ORIGIN + base, "--policy", "conf/policy.toml", "--format", "gitlab"
    issue, *_ = json.loads(run("scan", write("site", {"index.html": page("/play/")}), *flags).stdout)
    assert issue["location"]["path"] == "playground/index.html"


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"mount": "play"}, "needs a path and a folder"),
        ({"mount": "/a/../b=play"}, "needs a path and a folder"),
        ({"mount": "/a/=absent"}, "names no folder"),
        ({"mount": "/a/=empty"}, "that has files"),
        ({"mount": "/=play"}, "would hide the build"),
        ({"mount": ["/a=play", "/a/=play"]}, "twice"),
        ({"mount": "/a=play", "snapshot": "play/x.duckdb"}, "would lie inside"),
    ],
)
def test_bad_input_is_refused(scan, settings, complaint):
    write("play", PLAY)
    Path("empty").mkdir()
    with pytest.raises(CrawlContractError, match=complaint):
        scan({"index.html": page()}, **settings)


def test_a_build_outside_the_base_path_has_its_own_rules(scan):
    write("play", {"index.html": page("old"), "_redirects": "/play/old /play/ 301\n/play/a#b /play/ 301"})
    verdict = scan(
        {"index.html": page("/play/")}, public_origin=f"{ORIGIN}/docs/", mount="/play=play", host="netlify"
    )
    places = {one.rule.id: one.sources[-1].place for one in verdict.findings if one.severity != "info"}
    assert places == {
        "CC-HOST-RULE-001": "../play/_redirects:2",
        "CC-LINK-TARGET-002": "../play/_redirects:1",
    }
    assert verdict.scan["host_configuration"] == ["../play/_redirects"]


def test_a_live_scan_refuses_the_flag_and_ignores_the_policy(serve):
    server = serve({"/docs/": page("/play/")})
    with pytest.raises(CrawlContractError, match="for a build directory"):
        crawlcontract.scan(server.url, mount="/play=play")
    write(".", {"crawlcontract.toml": '[scan]\nmount = "/play=play"'})
    assert not crawlcontract.scan(server.url + "docs/", public_origin=server.url + "docs/").failed
