"""Parses `application/xhtml+xml` as XML. turbohtml's own XML parser keeps no lines."""

from html.entities import html5
from xml.parsers import expat

from turbohtml import Element, Text

from crawlcontract.model.records import UnreadableError

_DEEPEST = 512  # where a browser stops nesting


def parse_xhtml(body: bytes) -> tuple[Element, dict[Element, int]]:
    """The root, and the line on which each element's tag opens."""
    holder = Element("div")
    open_elements, lines = [holder], []
    parser = expat.ParserCreate()

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > _DEEPEST:
            raise UnreadableError(f"its elements nest over {_DEEPEST} deep")
        element = Element(name.rpartition(":")[2], attributes)
        open_elements[-1].append(element)
        open_elements.append(element)
        lines.append(parser.CurrentLineNumber)

    def text(data: str) -> None:
        open_elements[-1].append(Text(data))

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: open_elements.pop()
    parser.CharacterDataHandler = text
    # With an XHTML doctype, a browser knows HTML's named entities.
    parser.SkippedEntityHandler = lambda name, is_parameter: text(html5.get(f"{name};", ""))
    try:
        parser.Parse(body, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise UnreadableError(f"it is not well-formed XML: {error}") from None
    elements = list(holder.iter_elements())
    return elements[0], dict(zip(elements, lines, strict=True))
