"""How a host takes a list of redirects."""

import re
from collections.abc import Callable
from typing import NamedTuple

from crawlcontract.model import urls

Pairs = list[tuple[str, str]]  # each old address with its new one


class RedirectFormat(NamedTuple):
    write: Callable[[Pairs], str]
    unfit: str  # a regex for the addresses that it cannot match literally. A host's file matches only paths
    file_name: str
    most_rules: int | None = None
    longest_rule: int | None = None  # in characters of its two addresses

    def obstacle(self, old: str, new: str, rules_before: int) -> str | None:
        if re.search(self.unfit, old):
            return "it is on another origin" if urls.is_http(old) else "this format cannot name it"
        if self.longest_rule and len(old + new) > self.longest_rule:
            return "the rule is too long for this host"
        if rules_before == self.most_rules:
            return f"this host takes only {self.most_rules:,} redirects"
        return None


REDIRECTS_FILE = RedirectFormat(
    lambda pairs: "".join(f"{old} {new} 301\n" for old, new in pairs), r"^[^/]|[?*]|:\w", "_redirects"
)
