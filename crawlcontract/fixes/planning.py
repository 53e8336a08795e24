"""Says for each reference with a replacement how its source would write that, or why it is left."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from crawlcontract.fixes.file_links import FileLinks
from crawlcontract.fixes.literals import Left, literal_at
from crawlcontract.fixes.makers import Maker, Makers
from crawlcontract.fixes.respelling import Built, respelled
from crawlcontract.fixes.vetting import require_source
from crawlcontract.hosts.files import shown
from crawlcontract.model import limits
from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Row
from crawlcontract.sources.facts import Sources

_UNTRACED = "its line in the sources is not certain; a template may compute the address"
_SHARED = "the address also makes a link that works, or that needs another edit"


def rewrites(sources: Sources) -> Iterator[Row]:
    """The rows of `facts.rewrites`."""
    references = sources.snapshot.query(
        bundled_query("sources", "replaced"), {"most": limits.REPLACEMENTS_TRACED}
    )
    if not references:
        return
    makers, file_links = Makers(sources, references), FileLinks(sources)
    for row in makers.untraced:
        for url in row["replacements"]:
            yield {"source": row["url"], "written": row["written"], "url": url, "obstacle": _UNTRACED}
    for maker, rows in makers.made.items():
        file, span = maker.file, maker.address.span
        _, line, start = file.edit_at(span.start)
        place = {"file": shown(file.name), "line": line, "start": start, "old": file.text[slice(*span)]}
        for (built, url), outcome in _outcomes(maker, rows, file_links).items():
            result = (
                {"obstacle": str(outcome)}
                if isinstance(outcome, Left)
                else {"new": outcome, "digest": file.digest}
            )
            yield {"source": built.page, "written": built.written, "url": url} | place | result


def _outcomes(maker: Maker, rows: list[Row], file_links: FileLinks) -> dict[tuple[Built, str], str | Left]:
    """A new text counts only if it is right for each reference that the address makes."""
    outcomes = dict[tuple[Built, str], str | Left]()
    references = {
        Built(row["url"], row["written"], row["target"], row["fragment"]): row["replacements"] for row in rows
    }
    wanted_by = defaultdict(set)
    for built, replacements in references.items():
        for url in replacements:
            try:
                require_source(maker.file.name)
                literal = literal_at(*maker)
                text = respelled(
                    literal, built, url, partial(file_links.new_path, maker.file.name, literal, url)
                )
                outcomes[built, url] = text
                wanted_by[text].add(built)
            except Left as left:
                outcomes[built, url] = left
    return {
        key: Left(_SHARED) if isinstance(text, str) and len(wanted_by[text]) < len(references) else text
        for key, text in outcomes.items()
    }
