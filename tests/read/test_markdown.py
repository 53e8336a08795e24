import pytest

from crawlcontract.model.places import Lines
from crawlcontract.read.markdown import markdown_references, read_markdown

TEXT = """# Café

[The *guide*](/guide "Title") and <https://example.com/bare>, or [a label][Key].
`[no](/code)` ![A fern](</a b.png>) <a href="/tag">tag</a>

    [no](/indented)

<!-- [no](/comment) -->
<div>
<img src="/block.png">
</div>

[key]: /defined
"""


def test_links_are_those_that_a_reader_would_get_each_on_the_line_of_its_address():
    references = markdown_references(TEXT, read_markdown(TEXT), Lines(TEXT))
    assert sorted((one.line, one.written, one.text) for one in references) == [
        (3, "/guide", "The guide"),
        (3, "https://example.com/bare", "https://example.com/bare"),
        (4, "/a b.png", "A fern"),
        (4, "/tag", ""),
        (10, "/block.png", None),
        (13, "/defined", "a label"),
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Café → [a](/b 'T') [c](</d e>)", ["/b", "/d e"]),
        ("[![a](/b.png)](/c_(d))", ["/b.png", "/c_(d)"]),
        ("[`a](b)`](/c) [](/empty) [a](\\(b)", ["/c", "/empty", "\\(b"]),
        ("> [a](\n> /b)\n\n| é |\n|-|\n| [c](/d) |", ["/b", "/d"]),
        ("[a][Ü] <https://example.com/>\n\n[ü]:\n  /b#c] 'T'", ["/b#c]", "https://example.com/"]),
    ],
)
def test_the_span_of_an_address_is_exact(text, written):
    assert [text[slice(*link.span)] for link in read_markdown(text).links] == written
