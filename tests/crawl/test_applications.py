from urllib.parse import parse_qs, urlsplit

import pytest

import crawlcontract
from crawlcontract.model.errors import ScanError
from tests.support.server import redirect, reply
from tests.support.sites import page, problems

COOKIE = "Cookie: session=Ab3dEf6hIj9k"


def nofollow(href):
    return f'<a rel="nofollow" href="{href}">More</a>'


@pytest.fixture
def shop(serve):
    def calendar(request):
        month = int(parse_qs(urlsplit(request.path).query)["month"][0])
        reply(body=page(body=nofollow(f"/events/{month + 1}")))(request)

    def products(request):
        links = [f"/products?sid={len(server.requests)}", f"/filter/{len(server.requests)}", "/orders"]
        reply(body=page(*links, body=nofollow("/cart/add?id=1")))(request)

    home = page(
        "/products?sid=0",
        "/logout",
        "/calendar?month=1",
        body='<a href="/session/end"></a><a href="/session/end">Sign out (ann)</a>',
    )
    routes = {"/": home, "/products": products, "/orders": page("/invoice"), "/calendar": calendar}
    server = serve(routes | {f"/events/{n}": page(body=nofollow(f"/events/{n + 1}")) for n in range(99)})
    return server


def test_a_shop_is_scanned_to_its_end_with_its_session_and_cart_untouched(shop):
    verdict = crawlcontract.scan(shop.url, header=COOKIE, ignore_param="sid", exclude="/filter/**")
    assert verdict.complete
    assert problems(verdict) == ["LINK-TARGET-001 /invoice"]
    assert [path for path in shop.paths if path.startswith(("/logout", "/session", "/cart", "/filter"))] == []
    assert [path for path in shop.paths if "events" in path] == ["/events/2"]


@pytest.mark.parametrize(
    "path", ["/d%C3%A9connexion", "/cerrar-sesi%C3%B3n", "/?do=%E3%83%AD%E3%82%B0%E3%82%A2%E3%82%A6%E3%83%88"]
)
def test_a_sign_out_address_is_known_in_other_languages(serve, path):
    server = serve({"/": page(body=f'<a href="{path}">Leave</a>')})
    assert problems(crawlcontract.scan(server.url, header=COOKIE)) == []
    assert [one for one in server.paths if not one.isascii() or "%" in one] == []


def test_a_spent_budget_names_the_flag_that_would_have_saved_it(shop):
    with pytest.raises(ScanError, match="--ignore-param sid"):
        crawlcontract.scan(shop.url, max_pages=30)


def test_a_later_ordinary_link_frees_a_pages_nofollow_links(serve):
    routes = {
        "/": page("/b", body=nofollow("/a")),
        "/a": page(body=nofollow("/gone")),
        "/b": page("/c"),
        "/c": page("/a"),
    }
    assert problems(crawlcontract.scan(serve(routes).url)) == ["LINK-TARGET-001 /gone"]


def test_a_nofollow_link_does_not_hide_an_ordinary_one(serve):
    site = serve({"/": nofollow("/gone?page=2") + page("/gone?page=2")})
    assert problems(crawlcontract.scan(site.url, header=COOKIE)) == ["LINK-TARGET-001 /gone?page=2"]


def test_a_redirect_that_only_adds_an_ignored_parameter_is_no_loop(serve):
    def stamped(request):
        (reply(body=page()) if "sid" in request.path else redirect("/a?sid=7", 302))(request)

    assert problems(crawlcontract.scan(serve({"/": page("/a"), "/a": stamped}).url, ignore_param="sid")) == []


def test_an_ended_session_stops_the_scan(serve):
    routes = {
        "/": page("/orders"),
        "/orders": redirect("/login", 302),
        "/login": page(body="<input type=password>"),
    }
    with pytest.raises(ScanError, match=r"/orders.*--exclude"):
        crawlcontract.scan(serve(routes).url, header=COOKIE)


@pytest.mark.parametrize(
    "routes",
    [
        {"/": redirect("/login", 302)},
        {"/": page("/a"), "/a": redirect("/login", 302), "/robots.txt": "User-agent: *\nDisallow: /login"},
    ],
)
def test_an_ended_session_is_known_at_the_entry_and_behind_robots_txt(serve, routes):
    server = serve(routes | {"/login": page(body="<input type=password>")})
    with pytest.raises(ScanError, match="session seems to have ended"):
        crawlcontract.scan(server.url, header=COOKIE)


def test_a_home_page_with_a_login_box_is_no_ended_session(serve):
    server = serve({"/": redirect("/en/", 302), "/en/": page(body="<input type=password>")})
    assert crawlcontract.scan(server.url, header=COOKIE).pages == 1


@pytest.mark.parametrize(
    ("path", "text", "is_spared"),
    [
        ("/end", "<i>exit_to_app</i> Sign out", True),
        ("/end", "Ann Lee (log out)", True),
        ("/logout-all", "", True),
        ("/logoutUser", "", True),
        ("/help", "What to do when you cannot log out", False),
        ("/help/how-to-log-out", "How to log out", False),
        ("/howard_logout", "Howard Sign out", True),
        ("/logout-problems", "Our blog out", False),
    ],
)
def test_a_sign_out_link_is_told_from_an_article(serve, path, text, is_spared):
    server = serve({"/": page(body=f'<a href="{path}">{text}</a>')})
    crawlcontract.scan(server.url, header=COOKIE)
    assert (path not in server.paths) == is_spared


def test_an_excluded_page_is_not_read_under_its_file_name(scan):
    assert problems(scan({"index.html": page("/b"), "b.html": page("/gone")}, exclude="/b")) == []


def test_an_excluded_page_is_not_lost(scan):
    files = {"index.html": page("/admin/"), "admin/index.html": page()}
    scan(files, snapshot="old.duckdb")
    assert problems(scan(files, exclude="/admin/**", baseline="old.duckdb")) == []
