"""A page's headings, each with the anchor that leads to it."""

from turbohtml import Element

from crawlcontract.model.records import Heading
from crawlcontract.read.content import HEADINGS
from crawlcontract.read.tree import Tree, text_of


def read_headings(tree: Tree) -> list[Heading]:
    headings, parents_seen = [], set()
    for heading in tree.root.iter_elements(HEADINGS):
        parent = heading.parent
        assert isinstance(parent, Element)
        # Generators put it on the heading, on the section that it opens, inside it, or just before it.
        anchor = heading.attr("id") or (None if parent in parents_seen else _section_id(parent))
        parents_seen.add(parent)
        level, line = int(heading.tag[1]), tree.line_of(heading)
        headings.append(Heading(level, text_of(heading), line, anchor or _nearby_anchor(heading)))
    return headings


def _section_id(element: Element) -> str | None:
    return element.attr("id") if element.tag == "section" or element.has_class("section") else None


def _nearby_anchor(heading: Element) -> str | None:
    for one in heading.iter_elements(("a", "span")):
        if name := one.attr("id") or one.attr("name"):
            return name
    before = next((one for one in heading.previous_siblings if isinstance(one, Element)), None)
    if before is not None and before.tag in ("a", "span") and not before.text.strip():
        return before.attr("id") or before.attr("name")
    return None
