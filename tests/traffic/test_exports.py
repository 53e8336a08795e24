import gzip
import io
import zipfile

import openpyxl
import pytest

from crawlcontract.model.errors import InputError
from tests.support.sites import ORIGIN
from tests.support.traffic import logged

A = f"{ORIGIN}/a/"
ALL = "clicks, impressions, visits"
PAGES = f"Top pages,Clicks,Impressions,CTR,Position\n{A},1200,15000,8%,2.4\n"
ANALYTICS = "# ----------\n# Pages\n# ----------\n\n# Start date: 20261201\n"


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


SEARCH_CONSOLE = {
    "english": PAGES,
    "gzip": gzip.compress(PAGES.encode()),
    "german": f"\ufeffDie häufigsten Seiten;Klicks;Impressionen;CTR\r\n{A};1.200;15.000;8 %\r\n",
    "french": f"Pages\tClics\tImpressions\n{A}\t1\u202f200\t15\u00a0000\n".encode("utf-16"),
    "japanese": f"上位のページ,クリック数,表示回数\n{A},1200,15000\n",
    "unlisted language": f'Suosituimmat sivut,Napautukset,Näyttökerrat,Suhde\n{A},1200,15000,"8,0 %"\n',
    "compared, in such a language": f"Sivu,A1,A2,B1,B2,C1,C2\n{A},1200,7,15000,70,8%,10%\n",
    "compared": f"URL,Last Clicks,Previous Clicks,Last Impressions,Previous Impressions\n{A},1200,7,15000,9",
    "reordered": f'Position,Impressions,URL,Clicks\n2.4,"15,000",{A},1200.0\n',
    "variants": f"URL,Clicks,Impressions\n{A}#x,200,5000\nhttp://www.example.com/a/?utm=1,1000,10000\n",
    "zip": zipped(
        {
            "Queries.csv": "Top queries,Clicks,Impressions\nferns,5,9\nexample.com/a,4,4\nhosta,1,1\n",
            "Pages.csv": PAGES,
            "Filters.csv": f"Filter,Value\nPage,{A}\n",
        }
    ),
    "xlsx": workbook(
        Chart=[["Date", "Clicks"], ["2026-12-01", 3]],
        Sivut=[["Sivu", "Napautukset", "Näytöt", "Suhde"], [A, 1200.0, 15000.0, 0.08]],
    ),
}


@pytest.mark.parametrize("name", SEARCH_CONSOLE)
def test_search_console_gives_clicks_and_impressions(read, name):
    assert read(SEARCH_CONSOLE[name], columns=ALL) == {"/a/": (1200, 15000, None)}
    assert read.notices == []


@pytest.mark.parametrize(
    "text",
    [
        f"{ANALYTICS}Page path and screen class,Views,Active users,Views per user\n/a/,120000,8,1.5\n",
        f'{ANALYTICS}Landing page,Engaged sessions,Sessions\n/a/?code=1,3,"1,20,000"\n',
        f"{ANALYTICS}Sivun polku,Katselut,Käyttäjät\n/a/,120000,8\n",
        "Landing page,Engaged sessions,Sessions,Engagement rate\n/a/,60000,120000,0.5\n",
        "Landing page,Sessions,Google Ads clicks\n/a/,120000,1\n",
        "Page path,Views per active user,Views\n/a/,1.125,120000\n",
        "Landingpage,Sitzungen mit Interaktionen,Sitzungen\n/a/,7,120000\n",
        "Hostname,Page,Views\n(not set),/a/,120000\n",
        "Page,Pageviews\n/a/,120000\n\nDay Index,Pageviews\n1/1/24,7\n1/2/24,9\n",
        "ページパス,表示回数\n/a/,120000\n",
        "date,pagePath,screenPageViews\n20261201,/a/,100000\n20261202,/a/,20000\n",
    ],
)
def test_analytics_gives_visits(read, text):
    assert read(text, columns=ALL) == {"/a/": (None, None, 120000)}


def test_a_further_table_of_analytics_is_not_added_and_a_comment_ends_none(read):
    table = "Page path,Views\n/a/,5\n# a remark\n/,2\n"
    assert read(f"{ANALYTICS}Day,Views\n0001,9\n\n{ANALYTICS}{table}\n{ANALYTICS}{table}") == {
        "/": 2,
        "/a/": 5,
    }
    assert read.notices == ["Left out of the 4 lines of file0: 2 of a further table."]


def test_each_row_that_does_not_count_is_said(read):
    rows = ["example.com,/a/,1"] * 4 + ["shop.example.com,/a/,9", "example.com,(not set),9"]
    rows += ["example.com,/a/,1.2K", "example.com,/a/,1,200"]
    assert read("\n".join(["Hostname,Page path,Views", *rows])) == {"/a/": 4}
    assert read.notices == [
        "Left out of the 8 lines of file0: 2 that cannot be read (the first is line 8), 1 without a URL, "
        "1 of other sites."
    ]


def test_a_count_is_null_only_if_no_file_measures_it(read):
    assert read(PAGES, "Page,Views\n/,3\n", columns=f"{ALL}, crawler_visits") == {
        "/": (0, 0, 3, None),
        "/a/": (1200, 15000, 0, None),
    }


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("Top queries,Clicks\nferns,3\n", "no export with rows of URLs"),
        (f"{ANALYTICS}Page path,Key events\n/a/,4\n", "named like Clicks"),
        (zipped({"access.log": logged("/a/")}), "plain or gzipped"),
        (f"Address,Status Code,Size\n{A},200,5000\n", "named like Clicks"),
        ("Top pages,Clicks\nhttps://example.org/a/,1\n", r"example\.org\. Check --public-origin"),
        ("Page,Views\n/a/,1\n/b/,1\n/c/,1\n,1\n,1\n,1\n,1\n", "most of it"),
        (gzip.compress(PAGES.encode())[:-12], "damaged gzip"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(read, content, words):
    with pytest.raises(InputError, match=words):
        read(content)


def test_paths_that_the_scan_never_met_raise_a_doubt(read):
    assert read("Page,Views\n/elsewhere/,3\n") == {"/elsewhere/": 3}
    assert "The scan met no URL of file0" in read.notices[0]


def test_a_guessed_column_is_named(read):
    read(f"{ANALYTICS}Sivun polku,Katselut\n/a/,3\n")
    assert read.notices == ["The column `Katselut` of file0 is taken for visits."]
