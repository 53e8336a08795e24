"""A page's headings, each with the anchor that leads to it."""

from turbohtml import Element

from crawlcontract.model.records import Heading
from crawlcontract.read.content import HEADINGS
from crawlcontract.read.tree import Tree, text_of


def read_headings(tree: Tree) -> list[Heading]:
    return [
        Heading(int(heading.tag[1]), text_of(heading), tree.line_of(heading), _anchor_of(heading))
        for heading in tree.root.iter_elements(HEADINGS)
    ]


def _anchor_of(heading: Element) -> str | None:
    """Generators put it on the heading, on the section that it opens, inside it, or just before it."""
    if own := heading.attr("id"):
        return own
    parent = heading.parent
    assert isinstance(parent, Element)
    is_section = parent.tag == "section" or parent.has_class("section")
    if is_section and parent.attr("id") and next(parent.iter_elements(HEADINGS)) == heading:
        return parent.attr("id")
    for one in heading.iter_elements(("a", "span")):
        if name := one.attr("id") or one.attr("name"):
            return name
    before = next((one for one in heading.previous_siblings if isinstance(one, Element)), None)
    if before is not None and before.tag in ("a", "span") and not before.text.strip():
        return before.attr("id") or before.attr("name")
    return None
