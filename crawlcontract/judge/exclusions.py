"""Tells which findings the policy excuses, and notices excuses that no longer serve."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import cache, cached_property

from crawlcontract.config.policy import Exclusion
from crawlcontract.config.rule import Rule, names_rule
from crawlcontract.model import urls
from crawlcontract.model.patterns import UrlPatterns
from crawlcontract.model.repository import is_in_repository
from crawlcontract.snapshot.reader import Snapshot


class Exclusions:
    def __init__(self, exclusions: Iterable[Exclusion], snapshot: Snapshot) -> None:
        self._all, self._snapshot = list(exclusions), snapshot
        self._used: set[Exclusion] = set()
        self._patterns = cache(
            lambda rule_id: UrlPatterns((one.url_pattern, one) for one in self.of(rule_id))
        )

    def of(self, rule_id: str) -> list[Exclusion]:
        return [one for one in self._all if names_rule(one.rule_id, rule_id) and not _has_expired(one)]

    def excuses(self, rule: Rule, url: str, key: str, is_page: bool) -> bool:
        """With `is_page`, a pattern may match any URL variant of its page."""
        address, mark, fragment = url.partition("#")
        variants = self._variants.get(address, []) if is_page else []
        # The known file shows a key in its relative form.
        keys = None, key, urls.relative(key, self._snapshot.scan["site"])
        stands_for_site = rule.header.site_wide and not is_page
        matching = [
            one
            for name in (address, *variants)
            for one in self._patterns(rule.id).matching(name + mark + fragment)
            if one.key in keys and not (stands_for_site and one.key is None and one.rule_id != rule.id)
        ]
        self._used.update(matching)
        return bool(matching)

    @cached_property
    def _variants(self) -> dict[str, list[str]]:
        query = "SELECT page, list(url) FROM urls WHERE url <> page AND NOT contains(url, '?') GROUP BY page"
        with self._snapshot.stream(query) as result:
            return dict(result.rows)

    def notices(self, evaluated: Collection[str]) -> list[str]:
        notices = []
        for one in self._all:
            name = f"The exclusion of {one.rule_id} for {one.url_pattern}" + (
                f" and the key {one.key}" if one.key else ""
            )
            if _has_expired(one):
                notices.append(f"{name} expired on {one.expires}, and no longer applies.")
            elif one not in self._used and self._was_tried(one, evaluated):
                notices.append(f"{name} is unused.")
        return notices

    def _was_tried(self, exclusion: Exclusion, evaluated: Collection[str]) -> bool:
        """One policy may serve a scan and the `markdown` command, and neither sees what the other does."""
        if is_in_repository(exclusion.url_pattern) or self._snapshot.scan["mode"] == "markdown":
            return False
        return any(names_rule(exclusion.rule_id, rule_id) for rule_id in evaluated)


def _has_expired(exclusion: Exclusion) -> bool:
    return exclusion.expires is not None and exclusion.expires < date.today()
