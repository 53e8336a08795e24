"""What `<link>` elements and headers declare: canonicals, alternates, refreshes and directives."""

from collections.abc import Iterator, Mapping

from crawlcontract.model.exchange import Header
from crawlcontract.model.records import Declaration, Directive
from crawlcontract.read import values


def link_declarations(attributes: Mapping[str, str], written: str, line: int | None) -> Iterator[Declaration]:
    """What one `<link>` element, or one item of a `Link` header, declares."""
    rels = attributes.get("rel", "").lower().split()
    # Google ignores a canonical that is qualified by any of these.
    if "canonical" in rels and not attributes.keys() & {"hreflang", "lang", "media", "type"}:
        yield Declaration("canonical", written, line)
    # A feed may name its language too, and is no translation of the page.
    if "alternate" in rels and "hreflang" in attributes and "html" in attributes.get("type", "html").lower():
        yield Declaration("hreflang", written, line, code=attributes["hreflang"].strip())


def header_facts(header: Header) -> Iterator[Declaration | Directive]:
    if header.name == "x-robots-tag":
        yield from values.robots_directives(header.value, header.line)
    elif header.name == "link":
        for written, parameters in values.link_header(header.value):
            if "anchor" not in parameters:
                yield from link_declarations(parameters, written, header.line)
    elif header.name == "refresh" and (refresh := values.refresh(header.value)):
        yield Declaration("refresh", refresh[1], header.line, delay=refresh[0])
