"""The URLs that a page's JSON-LD names as its breadcrumbs."""

from collections.abc import Iterator
from typing import Any

import msgspec

from crawlcontract.model.records import JsonLd, Reference


def breadcrumb_references(jsonld: JsonLd) -> Iterator[Reference]:
    if "BreadcrumbList" not in jsonld.block:
        return
    try:
        waiting = [msgspec.json.decode(jsonld.block)]
    except ValueError, RecursionError:
        return  # the block is stored, and judged as invalid
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict) and "BreadcrumbList" in str(value.get("@type")):
            for address in filter(None, map(_address, _flattened(value.get("itemListElement")))):
                yield Reference(address, "breadcrumb", "script", jsonld.line)
        elif isinstance(value, dict):
            waiting += value.values()


def _flattened(value: Any) -> list[Any]:
    return [item for inner in value for item in _flattened(inner)] if isinstance(value, list) else [value]


def _address(crumb: Any) -> str | None:
    """A crumb's `item` is its URL, or a node that has one."""
    item = crumb.get("item", crumb.get("url")) if isinstance(crumb, dict) else None
    address = item.get("url") or item.get("@id") if isinstance(item, dict) else item
    return address if isinstance(address, str) and not address.startswith("_:") else None
