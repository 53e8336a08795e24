"""Tells which findings the policy excuses, and notices excuses that no longer serve."""

from collections.abc import Callable, Collection, Iterable
from datetime import date
from functools import cache

from crawlcontract.config.policy import Exclusion
from crawlcontract.config.rule import Rule, names_rule
from crawlcontract.judge.lookups import Lookups
from crawlcontract.model import urls
from crawlcontract.model.patterns import UrlPatterns

Excuses = Callable[
    [str, str, bool], bool
]  # takes a URL, a finding's key, and whether the URL stands for its page


class Exclusions:
    def __init__(self, exclusions: Iterable[Exclusion], lookups: Lookups) -> None:
        self._all, self._lookups = list(exclusions), lookups
        self._active = [one for one in self._all if not _has_expired(one)]
        self._used: set[Exclusion] = set()

    def of(self, rule: Rule) -> Excuses | None:
        if not (active := [one for one in self._active if names_rule(one.rule_id, rule.id)]):
            return None
        patterns = UrlPatterns((one.url_pattern, one) for one in active)

        @cache
        def excuses(url: str, key: str, is_page: bool) -> bool:
            address, mark, fragment = url.partition("#")
            variants = self._lookups.variants.get(address, []) if is_page else []
            keys = None, key, urls.relative(key, self._lookups.site)  # the known file shows the last form
            matching = [
                one
                for name in (address, *variants)
                for one in patterns.matching(name + mark + fragment)
                if one.key in keys
            ]
            self._used.update(matching)
            return bool(matching)

        return excuses

    def notices(self, evaluated: Collection[str]) -> list[str]:
        notices = []
        for one in self._all:
            name = f"The exclusion of {one.rule_id} for {one.url_pattern}" + (
                f" and the key {one.key}" if one.key else ""
            )
            if _has_expired(one):
                notices.append(f"{name} expired on {one.expires}, and no longer applies.")
            elif one not in self._used and any(names_rule(one.rule_id, rule_id) for rule_id in evaluated):
                notices.append(f"{name} is unused.")
        return notices


def _has_expired(exclusion: Exclusion) -> bool:
    return exclusion.expires is not None and exclusion.expires < date.today()
