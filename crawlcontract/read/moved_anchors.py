"""The old anchors that an mdBook page forwards, by a table in one of its scripts."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from turbohtml import Element

from crawlcontract.model.records import Reference
from crawlcontract.read.tree import Tree

_TABLE = re.compile(r"const fragmentMap =\s*+(\{.*\})")


def moved_anchors(tree: Tree, scripts: Iterable[Element]) -> Iterator[tuple[str, Reference]]:
    """Each old anchor, and where it now leads. That is a link, so that a move to nowhere is still found."""
    for script in scripts:
        code = script.text
        if not (table := _TABLE.search(code)):
            continue
        try:
            moves = msgspec.json.decode(table[1], type=dict[str, str])
        except msgspec.DecodeError:
            continue  # another script's variable of that name
        line = (tree.line_of(script) or 1) + code.count("\n", 0, table.start(1))
        for old, new in moves.items():
            yield old.removeprefix("#"), Reference(new, "link", "script", line, text=old)
