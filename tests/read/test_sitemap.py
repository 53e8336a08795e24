import gzip

import pytest

from crawlcontract.read.sitemap import NAMESPACE, read_sitemap
from tests.support.sites import sitemap

URL = "https://example.com/a"
XML = sitemap("/a")


@pytest.mark.parametrize(
    "body",
    [
        XML.encode(),
        XML.encode("utf-8-sig"),
        XML.encode("utf-16"),
        gzip.compress(XML.encode()),
        XML.replace(URL, f"<![CDATA[ {URL} ]]>").encode(),
        XML.replace("</loc>", "<!-- c --></loc><i:image xmlns:i='i'><i:loc>x</i:loc></i:image>").encode(),
        f"<s:urlset xmlns:s='{NAMESPACE}'><s:url><s:loc>{URL}</s:loc></s:url></s:urlset>".encode(),
        f"\ufeff{URL}\r\n\r\n".encode(),
        f"<rss><channel><link>x</link><item><link>{URL}</link></item><item/></channel></rss>".encode(),
        f"<feed xmlns='a'><entry><link rel='edit' href='x'/><link href='{URL}'/></entry></feed>".encode(),
    ],
)
def test_each_form_gives_the_same_entry(body):
    read = read_sitemap(body)
    assert ([entry.loc for entry in read.entries], read.flaws) == ([URL], [])


def test_leading_space_does_not_shift_the_lines():
    assert read_sitemap(f"\n\n<?xml version='1.0'?>{XML}".encode()).entries[0].line == 4


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_line_ending_gives_the_same_lines(newline):
    assert read_sitemap(XML.replace("\n", newline).encode()).entries[0].line == 2


def _entity_bomb():
    entities = "".join(f"<!ENTITY e{n} '{f'&e{n - 1};' * 10}'>" for n in range(1, 10))
    return f"<!DOCTYPE urlset [<!ENTITY e0 'boom'>{entities}]>{sitemap('/&e9;')}".encode()


@pytest.mark.parametrize(
    ("make", "flaw"),
    [
        (lambda: b"", "malformed"),
        (lambda: XML[:-4].encode(), "malformed"),
        (lambda: gzip.compress(XML.encode())[:-9], "malformed"),
        (_entity_bomb, "malformed"),
        (lambda: gzip.compress(b" " * 1_000_000) * 2_000, "over_limit"),
        (lambda: sitemap(*["/a"] * 50_001).encode(), "over_limit"),
        (lambda: sitemap("/" + "a" * 2_048).encode(), "over_limit"),
    ],
)
def test_a_bad_sitemap_has_its_flaw(make, flaw):
    assert [one.kind for one in read_sitemap(make()).flaws] == [flaw]


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "private").write_text("private-text")
    doctype = f"<!DOCTYPE urlset [<!ENTITY e SYSTEM '{(tmp_path / 'private').as_uri()}'>]>"
    assert "private-text" not in repr(read_sitemap(f"{doctype}{sitemap('/&e;')}".encode()))
