"""Records each robots.txt: its lines, the agents that it names, and the URLs that it closes to them."""

from itertools import count

from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.model import urls
from crawlcontract.model.crawlers import agent_token
from crawlcontract.read.robots import AgentRules
from crawlcontract.snapshot.loader import Loader


class RobotsFacts:
    def __init__(self, files: RobotsFiles, loader: Loader) -> None:
        self._files, self._loader = files, loader
        # Of each origin that is recorded, by their number.
        self._rule_sets: dict[str, dict[int, AgentRules]] = {}
        self._numbers = count()

    def record_files(self) -> None:
        """Those that have been read since the last call."""
        for origin in sorted(self._files.by_origin.keys() - self._rule_sets.keys()):
            self._record_file(origin)

    def record_blocks(self, url_id: int, url: str, is_in_scope: bool) -> dict[str, object]:
        """Returns the columns of the URL's own row, which say what blocks it for the modelled agent."""
        origin, path = urls.split_origin(url)
        robots = self._files.of(url) if is_in_scope else self._files.by_origin.get(origin)
        if not robots:
            return {}
        if origin not in self._rule_sets:
            self._record_file(origin)
        for number, rules in self._rule_sets[origin].items():
            if rule := rules.blocking(path):
                self._loader.add("robots_blocks", rule_set=number, url_id=url_id, rule=rule.text)
        if is_in_scope and (rule := robots.modelled.blocking(path)):
            return {"robots_file": robots.file, "robots_line": rule.line, "robots_rule": rule.text}
        return {}

    def _record_file(self, origin: str) -> None:
        robots, add = self._files.by_origin[origin], self._loader.add
        rule_sets = self._rule_sets[origin] = {}
        if not self._files.site.serves(origin + "/"):  # the entry only passed through it
            return
        if robots.gap:
            add("gaps", subject=robots.url, reason=robots.gap)
        for line in robots.parsed.lines:
            add("robots_lines", origin=origin, file=robots.file, **line._asdict())
        agents = {
            agent_token(line.value): line.value for line in robots.parsed.lines if line.key == "user-agent"
        }
        agents.pop("", None)
        numbers: dict[frozenset[str], int] = {}
        for token, written in agents.items():
            rules = robots.parsed.for_agent(token)
            if rules.texts not in numbers:
                numbers[rules.texts] = next(self._numbers)
                rule_sets[numbers[rules.texts]] = rules
            add("robots_agents", origin=origin, token=token, written=written, rule_set=numbers[rules.texts])
