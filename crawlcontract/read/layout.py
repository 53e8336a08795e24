"""The marks that a template leaves on each of its pages: the containers around the content, with their classes."""

from collections.abc import Iterator
from itertools import islice

from turbohtml import Element

_CONTAINERS = frozenset(
    ("div", "section", "article", "main", "header", "footer", "aside", "nav", "form", "ul")
)
_FORKS = 2  # deeper down, the content decides more than the template does
_LEVELS = 8
_CHILDREN = 40
_CLASSES = 3  # the later ones of a container tend to name a post's tags, or a detail of its style


def layout_of(body: Element, main: Element | None) -> str:
    """Its marks, such as `body.single` and `article.post`, with spaces between them."""
    marks = {"body", *(f"body.{name}" for name in (body.attr("class") or "").split())}
    around = [main, *islice(main.ancestors, _LEVELS)] if main is not None else []
    for element in (*around, *_containers_in(body if main is None else main)):
        if isinstance(element, Element) and element.tag not in ("html", "body"):
            # A numbered class, such as post-142, names an item.
            classes = [name for name in (element.attr("class") or "").split() if not name[-1].isdigit()]
            marks.update([element.tag], (f"{element.tag}.{name}" for name in classes[:_CLASSES]))
    return " ".join(sorted(marks))


def _containers_in(top: Element) -> Iterator[Element]:
    """Level by level, with one card of a list standing for all. What an author writes between paragraphs is left out."""
    level, forks = [top], 0
    for _ in range(_LEVELS):
        kinds: dict[tuple[str, str | None], Element] = {}
        for parent in level:
            children = [one for one in parent.children[: _CHILDREN * 2] if isinstance(one, Element)]
            if parent is top or not any(child.tag == "p" for child in children):
                for child in children:
                    if child.tag in _CONTAINERS:
                        kinds.setdefault((child.tag, child.attr("class")), child)
        yield from kinds.values()
        forks += len(kinds) > 1
        level = [one for one in kinds.values() if one.tag not in ("nav", "aside", "ul")]
        if forks == _FORKS or not level:
            return
