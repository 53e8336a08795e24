"""Joins the flags, the policy file and the rules, and checks them before any work starts."""

import hashlib
import tomllib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from msgspec import Struct, structs

from crawlcontract.config.known import Known, read_known
from crawlcontract.config.locations import OWN_RULES, Project
from crawlcontract.config.policy import (
    Policy,
    check_policy,
    failing_severities,
    find_policy,
    flags_as_settings,
    read_policy,
)
from crawlcontract.config.rule import Rule, Severity, load_rules
from crawlcontract.config.secrets import header_redactor
from crawlcontract.config.settings import (
    ONLY_FLAGS_OF_MARKDOWN,
    OPTIONS,
    SHARED_WITH_MARKDOWN,
    CrawlSettings,
    GateSettings,
    OutputSettings,
    settings_of,
)
from crawlcontract.config.text_file import read_text
from crawlcontract.config.validation import convert
from crawlcontract.model import urls
from crawlcontract.model.errors import InputError, naming
from crawlcontract.model.redaction import Redactor


@dataclass
class Configuration:
    policy: Policy
    rules: dict[str, Rule]
    crawl: CrawlSettings = field(default_factory=CrawlSettings)
    gate: GateSettings = field(default_factory=GateSettings)
    output: OutputSettings = field(default_factory=OutputSettings)
    policy_file: Path | None = None
    notices: list[str] = field(default_factory=list)
    places_kept: int | None = None  # of each finding; by default all
    flags_given: frozenset[str] = frozenset()
    policy_text: str | None = None
    recorded_known: Known | None = None  # in place of the known file
    project: Project = field(default_factory=Project.here)

    @property
    def own_rules(self) -> list[Rule]:
        return [rule for rule in self.rules.values() if not rule.is_bundled]

    @property
    def policy_digest(self) -> str | None:
        return self.policy_text and hashlib.sha256(self.policy_text.encode()).hexdigest()[:8]

    @property
    def policy_tables(self) -> set[str]:
        """Those that the policy file has."""
        return set(tomllib.loads(self.policy_text or ""))

    @property
    def policy_keys(self) -> set[str]:
        """The settings that the policy file sets."""
        return {*self.policy.scan, *tomllib.loads(self.policy_text or "").get("general", ())}

    @property
    def fail_on(self) -> tuple[str, ...]:
        chosen = self.policy.general.fail_on if self.gate.fail_on is None else self.gate.fail_on
        return failing_severities(chosen, "--fail-on")

    @cached_property
    def known(self) -> Known | None:
        return read_known(self.gate.known, self.rules) if self.gate.known else self.recorded_known

    def known_at(self, site: str) -> Known | None:
        """A line may have been typed with the site's whole URL."""
        if self.known is None:
            return None
        entries = {entry._replace(url=urls.relative(entry.url, site)) for entry in self.known.entries}
        return self.known._replace(entries=entries)

    def enabled_rules(self, *kinds: str) -> list[tuple[Rule, Severity]]:
        wanted = (rule for rule in self.rules.values() if rule.header.kind in kinds)
        return [(rule, severity) for rule in wanted if (severity := self.policy.severity_of(rule))]

    def require_known_rules(self) -> None:
        with naming(self.policy_file or "The recorded policy"):
            self.policy.check_rules(self.rules)

    def require_comparison(self) -> None:
        if self.known is None and self.gate.fail_on_new and not self.gate.baseline:
            raise InputError("--fail-on-new needs something to compare with: pass --baseline or --known.")

    def redacted(self, redactor: Redactor) -> Configuration:
        known = self.known and self.known._replace(
            entries={entry._replace(url=redactor.text(entry.url)) for entry in self.known.entries}
        )
        return replace(
            self.with_settings(known=None), policy=self.policy.redacted(redactor), recorded_known=known
        )

    def for_markdown(self) -> Configuration:
        """Without what the policy says of the site, so that its snapshot and its report are safe."""
        if foreign := self.flags_given - {"policy", *SHARED_WITH_MARKDOWN, *ONLY_FLAGS_OF_MARKDOWN}:
            raise InputError(f"`{min(foreign)}` is a setting for a site, and `markdown` does not take it.")
        for pattern in self.crawl.exclude if "exclude" in self.flags_given else ():
            if pattern.startswith("/"):
                raise InputError(f"--exclude {pattern} is for a site. For these files, write repo:{pattern}.")
        kept = {*SHARED_WITH_MARKDOWN, *self.flags_given, "header", "headers_from_env"}  # to redact them
        return self.with_settings(**{name: one.default for name, one in OPTIONS.items() if name not in kept})

    def with_settings(self, **changes: object) -> Configuration:
        def changed[Group: Struct](group: Group) -> Group:
            return structs.replace(group, **settings_of(type(group), changes))

        return replace(self, crawl=changed(self.crawl), gate=changed(self.gate), output=changed(self.output))


def read_configuration(policy: str | Path | None = None, **flags: object) -> Configuration:
    """`flags` are settings by name, and win over the policy's `[scan]` table."""
    policy_file = find_policy(Path(policy) if policy else None)
    read = read_policy(policy_file)
    given = flags_as_settings({name: value for name, value in flags.items() if value is not None})
    settings, notices = read.scan | given, []
    if origin := read.general.public_origin:
        if settings.get("public_origin", origin).rstrip("/") != origin.rstrip("/"):
            notices.append(
                f"The policy's public_origin, {urls.without_credentials(origin)}, wins over --public-origin."
            )
        settings["public_origin"] = origin

    def group[Group: Struct](kind: type[Group]) -> Group:
        return convert(settings_of(kind, settings), kind, "A setting is wrong")

    crawl, gate, output = group(CrawlSettings), group(GateSettings), group(OutputSettings)
    with header_redactor(crawl).in_errors():
        with naming(policy_file):
            check_policy(read)
        crawl.check()
    rules = load_rules((*read.scan.get("rules", ()), *gate.rules))
    if not gate.rules and OWN_RULES.is_dir():
        notices.append(
            f"The folder {OWN_RULES} is not read. To use the rules that it has now, pass it as --rules."
        )
    if gate.fail_on is not None:
        failing_severities(gate.fail_on, "--fail-on")
    return Configuration(
        read,
        rules,
        crawl,
        gate,
        output,
        policy_file,
        notices,
        flags_given=frozenset({*given, *(["policy"] if policy else [])}),
        policy_text=read_text(policy_file) if policy_file else None,
    )
