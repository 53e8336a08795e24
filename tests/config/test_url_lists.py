import io
import zipfile

import openpyxl
import pytest

from crawlcontract.config.url_lists import read_redirect_map, read_url_list
from crawlcontract.model import limits
from crawlcontract.model.errors import InputError
from tests.support.sites import ORIGIN, page, write

HOME = {"index.html": page()}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("/\n/gone\n", 2),
        (f"Top pages,Clicks\r\n{ORIGIN}/,3\r\n{ORIGIN}/gone,1\r\n".encode("utf-8-sig"), 3),
        (f"#\tPage URL\tLinks\n1\t{ORIGIN}/gone\t3\n".encode("utf-16"), 2),
        (f"Referring page;Target\nhttps://example.org/;{ORIGIN}/gone\n", 2),
        (f'"Internal"\n"Address","Canonical"\n"{ORIGIN}/gone","{ORIGIN}/"\n', 3),
        ("# Report\n\nPath,Views\n(not set),9\n/gone,4\n/,2", 5),
        ("http://www.example.com/gone", 1),
        (
            (
                f"Address,Content Type\n{ORIGIN}/,text/html; charset=UTF-8\n{ORIGIN}/gone,text/html; "
                f"charset=UTF-8"
            ),
            3,
        ),
        ("gone/\n/", 1),
        ("old/gone\n/", 1),
        ("URL/Path\n/gone", 2),
        ("Title,URL\nHome,/\n#1 tip,/gone\n# Later,/other", 3),
        ('URL,Text\n/,"Two lines,\nof text"\n/gone,x', 4),
        ("/\n/\nold/gone", 3),
        ("https://example.com:port\n/gone", 2),
    ],
)
def test_a_list_is_read_as_it_was_exported(scan, text, line):
    write(".", {"list.csv": text})
    [finding] = [one for one in scan(HOME, urls="list.csv").findings if one.severity == "error"]
    assert (finding.url.rstrip("/")[-5:], finding.sources[0].place) == ("/gone", f"list.csv:{line}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Old,New\n/a,/b\n", "`Old`, `New`"),
        ("Query\nferns\n", "no column of URLs"),
        ("https://example.org/a", "--moved-from"),
        ("/gone\n/".encode("utf-16-le"), "UTF-8"),
        ('URL\tTitle\n/\t"Tips\n/gone\tOther', "list.csv:2 opens a quote"),
        (b"PK\x03\x04", "as CSV"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(scan, text, words):
    write(".", {"list.csv": text})
    with pytest.raises(InputError, match=words):
        scan(HOME, urls="list.csv")


def test_findings_follow_the_clicks_and_a_pattern_is_not_evaluated(scan):
    write(".", {"list.csv": '/a,5\n/b,"1,200"\n', "map.csv": "source,target,regex\n^/x/(.*),/y/$1,1\n"})
    verdict = scan(HOME, urls="list.csv", redirect_map="map.csv")
    assert [one.relative_url for one in verdict.findings if one.severity == "error"] == ["/b", "/a"]
    assert "map.csv:2" in [gap.subject for gap in verdict.not_evaluated]


def test_a_row_that_cannot_be_checked_is_named(scan):
    write(".", {"list.txt": "/\n/\nTotal", "map.csv": "redirect_to,redirect_from\n/,/a\nTBD,/b"})
    assert "list.txt:3" in [gap.subject for gap in scan(HOME, urls="list.txt").not_evaluated]
    with pytest.raises(InputError, match=r"map\.csv:3: the target `TBD`"):
        scan(HOME, redirect_map="map.csv")


@pytest.mark.parametrize("header", ["New URL,Original URL", "Target,Legacy URL", "Ziel,Quelle"])
def test_a_map_may_have_the_new_url_first(scan, header):
    write(".", {"map.csv": f"{header}\n/a,/old"})
    assert not scan(HOME | {"a.html": page(), "_redirects": "/old /a 301"}, redirect_map="map.csv").failed


def listed(content):
    return read_url_list(write(".", {"list": content}) / "list", lambda address: "example.org" not in address)


def mapped(content):
    return read_redirect_map(write(".", {"map": content}) / "map")


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("pricing\ncontact\n/a", [1, 2]),
        ("Pricing\n/a", [1]),
        ("pricing,4\n/a,3", [1]),
        ("My pages\nurl\ncontact\n/a", [3]),
        ("Page path,Views\n(not set),9\n/a,4\n,13", [2, 4]),
        ("Najlepsze strony;Kliknięcia\n/a;4", []),
        ("url/path\n/a", []),
    ],
)
def test_each_row_under_the_header_is_checked_or_named(text, skipped):
    rows = listed(text)
    assert [row.line for row in rows if row.skipped] == skipped
    assert [row.address for row in rows if not row.skipped] == ["/a"]


@pytest.mark.parametrize("header", ["URL,Canonical", "Address,Canonical"])
@pytest.mark.parametrize("odd", ["", "n/a yet", "https://example.org/"])
def test_an_odd_cell_does_not_hand_the_list_to_another_column(header, odd):
    assert listed(f"{header}\n/gone,/\n{odd},/\n/b,/")[0].address == "/gone"


def test_two_columns_that_may_each_be_the_list_are_refused():
    with pytest.raises(InputError, match="`column 1`, `column 2`"):
        listed("/gone,/\n,/\n/b,/")


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Address,Status Code,Size,Clicks\n/a,200,9000,3\n/b,0,10,7", [3, 7]),
        ("Page,Position,Sessions\n/a,2,404\n/b,1,200", [404, 200]),
        ("/a,404,5\n/b,200,6", [5, 6]),
        ("URL,Status\n/a,404\n/b,200", [None, None]),
    ],
)
def test_the_number_of_a_row_is_its_visits_and_never_its_status(text, numbers):
    assert [row.number for row in listed(text)] == numbers


@pytest.mark.parametrize(
    "text",
    [
        "Redirect 301 /a /x\nRedirect permanent /b /x\nRedirect /c /x",
        "Old\tNew\n/a\t/x\n/b\t/x\n/c   /x",
        "/a\t/x\t301\n/b\t\t/x\t301\n/c /x 301!",
        "# Moved in May\n/a /x\n/b /x 301\n/c /x 308 # for good",
    ],
)
def test_a_map_may_be_laid_out_with_any_white_space(text):
    assert [(row.address, row.target, row.skipped) for row in mapped(text)] == [
        (address, "/x", None) for address in ("/a", "/b", "/c")
    ]


def test_a_line_of_a_map_that_is_no_plain_redirect_is_named():
    rows = mapped("/a /x 302\n/b /x 200\n/c /x 302 Language=de\n/d/* /x 301\n/e /404.html 410")
    assert [(row.status, row.skipped) for row in rows] == [
        (302, None),
        (200, "names no redirect"),
        (302, "has a condition"),
        (301, "is a pattern"),
        (410, "names no redirect"),
    ]


EXPORT = {
    "Queries": [["Top queries", "Clicks"], ["ferns", 40]],
    "Pages": [["Top pages", "Clicks", "CTR"], [f"{ORIGIN}/", 1200, 0.125], [f"{ORIGIN}/gone", 7, 0.5]],
    "Filters": [["Filter", "Value"], ["Search type", "Web"], ["Date", "Last 3 months"]],
}


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return packed.getvalue()


def as_workbook():
    workbook, packed = openpyxl.Workbook(), io.BytesIO()
    for name, rows in EXPORT.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(packed)
    return packed.getvalue()


def as_archive():
    return archive(
        {f"{name}.csv": "\n".join(",".join(map(str, row)) for row in rows) for name, rows in EXPORT.items()}
    )


@pytest.mark.parametrize("export", [as_workbook, as_archive, lambda: archive({"Export.xlsx": as_workbook()})])
def test_a_workbook_or_an_archive_is_read_as_it_was_exported(export):
    assert [(row.address, row.number, row.line, row.sheet[:5]) for row in listed(export())] == [
        (f"{ORIGIN}/", 1200, 2, "Pages"),
        (f"{ORIGIN}/gone", 7, 3, "Pages"),
    ]


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "BODY_BYTES", 1_000)
    with pytest.raises(InputError, match="over 50 MB"):
        listed(archive({"Pages.csv": "/a\n" * 1_000}))


def test_what_the_old_url_returned_is_no_expectation():
    [row] = mapped("Old,Status,New\n/a,404,/b")
    assert (row.target, row.status, row.skipped) == ("/b", None, None)


@pytest.mark.parametrize("last", ["/x/ /y/ 301", "/x/\t\t/y/\t301"])
def test_a_late_row_may_be_spaced_otherwise(last):
    rows = mapped("".join(f"/old{n}\t/new{n}\t301\n" for n in range(600)) + last)
    assert (rows[-1].address, rows[-1].target, rows[-1].skipped) == ("/x/", "/y/", None)


def test_many_comments_do_not_hide_the_separator():
    assert [row.address for row in listed("# a remark\n" * 600 + "/c/,6\n")] == ["/c/"]


def test_a_quote_after_a_space_is_plain_text_between_commas():
    rows = listed('URL,Title\n/tv,A 40 " screen\n' + f"/a,{'word ' * 100}\n" * 400)
    assert len(rows) == 401
