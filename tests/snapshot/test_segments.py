from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import InputError
from tests.support.sites import page

POST = '<body class="single post-{n}"><main><article class="post"><header></header></article>{more}</main>'
COMMENTS = '<div class="comments"></div>'
PLAIN = '<body class="page"><main><div class="entry"></div></main>'
PRODUCT = '<main><div class="grid"><div class="gallery"></div><form class="buy"></form></div></main>'
WORDS = "fern moss iris lily rose".split()


@pytest.fixture
def segments(scan, ask):
    def segments(bodies, **settings):
        files = {
            f"{path}/index.html".lstrip("/"): page(title=path, body=body) for path, body in bodies.items()
        }
        scan({"index.html": page(body="<body class=home><section></section>")} | files, **settings)
        return dict(ask("SELECT segment, count(*) FROM pages GROUP BY ALL"))

    return segments


def posts(pattern):
    return {
        pattern.format(n=n, word=word): POST.format(n=n, more=COMMENTS * (n % 2))
        for n, word in enumerate(WORDS * 2)
    }


def test_dates_and_optional_blocks_make_no_segments(segments):
    assert segments(posts("/202{n}/0{n}/{word}")) == {"/": 1, "/{n}/{n}/*": 10}


def test_two_templates_under_one_shape_are_told_apart(segments):
    assert segments(posts("/{word}-{n}") | {f"/{word}": PLAIN for word in WORDS}) == {
        "/": 1,
        "/* (single)": 10,
        "/* (page)": 5,
    }


def test_translations_share_their_segments(segments):
    bodies = {
        f"{prefix}/{folder}/{word}": f"<html lang={lang}>{body}"
        for prefix, lang in (("", "en"), ("/de", "de"), ("/pt-br", "pt-BR"))
        for folder, body in (("shop", PRODUCT), ("help", PLAIN))
        for word in WORDS
    }
    assert segments(bodies) == {"/": 1, "/shop/*": 15, "/help/*": 15}


def test_a_wikis_namespaces_are_segments(segments):
    bodies = {
        f"/wiki/{prefix}{word}": f"<body class=ns-{n}><main></main>"
        for n, prefix in enumerate(("", "Category:"))
        for word in WORDS
    }
    assert segments(bodies) == {"/": 1, "/wiki/*": 5, "/wiki/Category:*": 5}


def test_many_folders_with_one_layout_are_one_segment_below_the_base_path(segments):
    bodies = {f"/docs/{folder}/{word}": PLAIN for folder in WORDS for word in WORDS}
    assert segments(bodies, public_origin="https://example.com/project/") == {"/": 1, "/docs/**": 25}


def test_there_are_at_most_twenty(segments):
    bodies = {f"/f{n}/{word}": f"<body class=kind-{n}>" for n in range(30) for word in WORDS}
    found = segments(bodies)
    assert len(found) == 20
    assert sum(found.values()) == 151


def test_the_first_entry_of_the_policy_wins_and_the_rest_is_grouped(segments):
    Path("crawlcontract.toml").write_text(
        """[segments]
        discussed = { urls = ["/2021/**", "/2022/**"], selector = ".comments" }
        posts = { selector = "article.post" }
        unused = { urls = ["/2023/**"] }"""
    )
    found = segments(posts("/202{n}/{word}") | {f"/shop/{word}": PRODUCT for word in WORDS})
    assert found == {"/": 1, "discussed": 1, "posts": 9, "/shop/*": 5}
    assert crawlcontract.check("crawlcontract.duckdb").notices == ["No page is in the segment `unused`."]


def test_a_changed_table_is_said_to_need_a_new_scan(segments):
    segments({})
    Path("crawlcontract.toml").write_text('[segments]\nall = { urls = ["/**"] }')
    assert "take effect at the next scan" in crawlcontract.check("crawlcontract.duckdb").notices[0]


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("{}", "`urls` or a `selector`"),
        ('"/shop/**"', "urls = "),
        ('{ urls = ["shop"] }', "malformed pattern"),
        ('{ selector = "a[" }', "CSS selector"),
    ],
)
def test_a_bad_entry_is_named(segments, entry, complaint):
    Path("crawlcontract.toml").write_text(f"[segments]\nshop = {entry}")
    with pytest.raises(InputError, match=f"segments.shop.*{complaint}"):
        segments({})
