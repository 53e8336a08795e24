import pytest

import crawlcontract
from crawlcontract.judge.budget_advice import MetUrl, budget_advice
from crawlcontract.model.errors import ScanError
from tests.support.server import reply
from tests.support.sites import NOINDEX, ORIGIN, page


def advice(indexable, others=(), listed=False):
    pages = [MetUrl(ORIGIN + path, True, ORIGIN + path, listed) for path in ("/", *indexable)]
    return budget_advice(pages + [MetUrl(ORIGIN + path) for path in others], {ORIGIN + "/"})


def test_a_wiki_keeps_its_articles():
    views = [
        f"/w/index.php?title={name}&action={action}" for name in "ABCD" for action in ("edit", "history")
    ]
    special = [f"/wiki/Special:WhatLinksHere/{name}" for name in "ABCD"]
    said = advice([f"/wiki/{name}" for name in "ABCD"], views + special)
    assert said.startswith(
        "In a new scan, --exclude '/w/index.php?**action=**' --exclude '/wiki/Special:WhatLinksHere/**' would"
    )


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


@pytest.mark.parametrize("max_pages", [10, 25])
def test_pages_that_are_the_only_way_to_the_content_are_not_excluded(serve, max_pages):
    tags = {f"/blog/tag/{number}": page(f"/blog/post-{number}", head=NOINDEX) for number in range(20)}
    posts = {f"/blog/post-{number}": page(title=number) for number in range(20)}
    with pytest.raises(ScanError, match="Raise --max-pages") as stop:
        crawlcontract.scan(serve(tags | posts | {"/": page(*tags)}).url, max_pages=max_pages)
    assert "would spare" not in str(stop.value)
