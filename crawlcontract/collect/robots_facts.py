"""Records each robots.txt: its lines, the agents that it names, and the URLs that it closes to them."""

from collections.abc import Iterator
from itertools import count

from crawlcontract.collect.recorder import Addresses
from crawlcontract.collect.target import Target
from crawlcontract.extract.robots import RobotsTxt
from crawlcontract.model.crawlers import agent_token
from crawlcontract.snapshot.loader import Loader


def record_robots(target: Target, ids: Addresses, loader: Loader) -> None:
    numbers = count()
    for origin, robots in target.robots_by_origin.items():
        if not target.site.serves(origin + "/"):  # the entry only passed through it
            continue
        if robots.gap:
            loader.add("gaps", subject=robots.url, reason=robots.gap)
        for line in robots.parsed.lines:
            loader.add("robots_lines", origin=origin, file=robots.file, **line._asdict())
        _record_agents(origin, robots.parsed, ids, numbers, loader)


def _record_agents(
    origin: str, robots: RobotsTxt, ids: Addresses, numbers: Iterator[int], loader: Loader
) -> None:
    agents = {agent_token(line.value): line.value for line in robots.lines if line.key == "user-agent"}
    agents.pop("", None)
    rule_sets: dict[frozenset[str], int] = {}
    for token, written in agents.items():
        rules = robots.for_agent(token)
        if rules.texts not in rule_sets:
            number = rule_sets[rules.texts] = next(numbers)
            for url_id, url in enumerate(ids.urls) if rules.texts else ():
                if url.startswith(origin + "/") and (rule := rules.blocking(url[len(origin) :])):
                    loader.add("robots_blocks", rule_set=number, url_id=url_id, rule=rule.text)
        loader.add(
            "robots_agents", origin=origin, token=token, written=written, rule_set=rule_sets[rules.texts]
        )
