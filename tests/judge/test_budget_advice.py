import pytest

import crawlcontract
from crawlcontract.judge.budget_advice import ReadPage, budget_advice
from crawlcontract.model.errors import ScanError
from tests.support.server import reply
from tests.support.sites import ORIGIN, page


def advice(indexable, others=(), listed=False):
    pages = [ReadPage(ORIGIN + path, ORIGIN + path, listed) for path in ("/", *indexable)]
    return budget_advice(pages + [ReadPage(ORIGIN + path, None, False) for path in others], {ORIGIN + "/"})


def test_a_wiki_keeps_its_articles():
    views = [
        f"/w/index.php?title={name}&action={action}" for name in "ABCD" for action in ("edit", "history")
    ]
    special = [f"/wiki/Special:WhatLinksHere/{name}" for name in "ABCD"]
    said = advice([f"/wiki/{name}" for name in "ABCD"], views + special)
    assert said.startswith("--exclude '/w/**' --exclude '/wiki/Special:**' would spare 12 of those read")


def test_a_parameter_that_tells_indexable_pages_apart_is_not_ignored():
    said = advice(["/w?title=A", "/w?title=B"], [f"/w?title={name}&action=edit" for name in "ABCDEF"])
    assert "action=" in said
    assert "title" not in said


@pytest.mark.parametrize("paths", [["/a/", "/b/", "/c/"], [f"/wiki/{name}" for name in "ABCDEF"]])
def test_where_all_is_content_only_the_limit_can_give(paths):
    assert advice(paths) == "Raise --max-pages, or pass --allow-partial."


def test_numbered_pages_may_be_a_trap_unless_a_sitemap_lists_them():
    days = [f"/calendar/2026/{day}" for day in range(9)]
    assert "If they are endless, as a calendar is, --exclude '/calendar/*/*'" in advice(days)
    assert "--exclude" not in advice(days, listed=True)


def test_a_session_id_is_ignored(serve):
    server = serve({"/": page("/a?sid=1")})
    server.routes["/a"] = lambda request: reply(200, page(request.path + "1"))(request)
    with pytest.raises(ScanError, match="--ignore-param sid would spare 8 "):
        crawlcontract.scan(server.url, max_pages=10)
