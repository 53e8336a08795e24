"""What `<link>` elements and headers declare: canonicals, alternates, refreshes and directives."""

from collections.abc import Iterator, Mapping

from crawlcontract.extract import values
from crawlcontract.extract.records import Declaration, Directive
from crawlcontract.site import Site


def link_declarations(
    attributes: Mapping[str, str], target: str | None, line: int | None, in_head: bool = True
) -> Iterator[Declaration]:
    """What one `<link>` element, or one item of a `Link` header, declares."""
    rels = attributes.get("rel", "").lower().split()
    # Google ignores a canonical that is qualified by any of these.
    if "canonical" in rels and not attributes.keys() & {"hreflang", "lang", "media", "type"}:
        yield Declaration("canonical", target, line, in_head=in_head)
    # A feed may name its language too, and is no translation of the page.
    if "alternate" in rels and "hreflang" in attributes and "html" in attributes.get("type", "html").lower():
        yield Declaration("hreflang", target, line, code=attributes["hreflang"].strip(), in_head=in_head)


def header_facts(
    name: str, value: str, url: str, site: Site, line: int | None
) -> Iterator[Declaration | Directive]:
    if name == "x-robots-tag":
        yield from values.robots_directives(value, line)
    elif name == "link":
        for target, parameters in values.link_header(value):
            if "anchor" not in parameters:
                yield from link_declarations(parameters, site.resolve(target, url), line)
    elif name == "refresh" and (refresh := values.refresh(value)):
        yield Declaration("refresh", site.resolve(refresh[1], url), line, delay=refresh[0])
