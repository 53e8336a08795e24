"""The marks that a template leaves on its pages: the containers around the content, with their classes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from turbohtml import Element

_LISTS = frozenset(("nav", "aside", "ul"))  # what these hold differs from page to page
_CONTAINERS = _LISTS | {"div", "section", "article", "main", "header", "footer", "form"}
_FORKS = 2  # deeper down, the content decides more than the template does
_LEVELS = 8
_CHILD_NODES = 60
_CLASSES = 3  # the later ones of a container tend to name a post's tags, or a detail of its style

Kind = tuple[str, str | None]  # a tag and its classes


def layout_of(body: Element, main: Element | None) -> str:
    """Its marks, such as `body.single` and `article.post`, with spaces between them."""
    kinds = list(_kinds_inside(body if main is None else main))
    if main is not None:
        around = (one for one in (main, *islice(main.ancestors, _LEVELS)) if isinstance(one, Element))
        kinds += [(one.tag, one.attr("class")) for one in around if one.tag not in ("html", "body")]
    of_body = {"body", *(f"body.{name}" for name in (body.attr("class") or "").split())}
    return " ".join(sorted(of_body.union(*map(_marks, kinds))))


@lru_cache(maxsize=1_024)
def _marks(kind: Kind) -> tuple[str, ...]:
    tag, classes = kind
    names = [name for name in (classes or "").split() if not name[-1].isdigit()]  # post-142 names one item
    return tag, *(f"{tag}.{name}" for name in names[:_CLASSES])


def _kinds_inside(top: Element) -> Iterator[Kind]:
    """Level by level, with one card of a list standing for all."""
    level, forks = [top], 0
    for _ in range(_LEVELS):
        first_of_kind: dict[Kind, Element] = {}
        for parent in level:
            children = [one for one in parent.children[:_CHILD_NODES] if isinstance(one, Element)]
            tags = [child.tag for child in children]
            if "p" in tags and parent is not top:
                continue  # an author wrote what stands between paragraphs
            for tag, child in zip(tags, children, strict=True):
                if tag in _CONTAINERS:
                    first_of_kind.setdefault((tag, child.attr("class")), child)
        yield from first_of_kind
        forks += len(first_of_kind) > 1
        level = [element for (tag, _), element in first_of_kind.items() if tag not in _LISTS]
        if forks == _FORKS or not level:
            return
