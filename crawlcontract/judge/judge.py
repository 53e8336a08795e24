"""From a snapshot, a policy and rules to a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from crawlcontract.bundled import bundled_query
from crawlcontract.errors import InputError, SnapshotError
from crawlcontract.judge.engine import Run, severity_of
from crawlcontract.judge.known import Entry, entry_of, read_known
from crawlcontract.judge.policy import Policy, failing_severities, find_policy, flags_as_settings, read_policy
from crawlcontract.judge.rule import Rule, Severity, load_rules
from crawlcontract.judge.verdict import Changes, Coverage, NotEvaluated, Verdict
from crawlcontract.paths import OWN_RULES
from crawlcontract.patterns import UrlPattern
from crawlcontract.settings import Settings
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.strict import convert
from crawlcontract.text import counted
from crawlcontract.urls import without_credentials


@dataclass
class Judge:
    """Everything that a verdict depends on besides the snapshot, checked before any work starts."""

    policy: Policy
    policy_file: Path | None
    settings: Settings
    rules: dict[str, Rule]
    fail_on: tuple[str, ...]
    notices: list[str]

    @classmethod
    def configure(cls, policy: str | Path | None = None, **flags: object) -> "Judge":
        """`flags` are settings by name, and win over the policy's `[scan]` table."""
        policy_file = find_policy(Path(policy) if policy else None)
        read = read_policy(policy_file)
        given = flags_as_settings({name: value for name, value in flags.items() if value is not None})
        settings = convert(msgspec.structs.asdict(read.scan) | given, Settings, "A setting is wrong")
        notices = []
        if origin := read.general.public_origin:
            if (settings.public_origin or origin).rstrip("/") != origin.rstrip("/"):
                notices.append(
                    f"The policy's public_origin, {without_credentials(origin)}, wins over --public-origin."
                )
            settings = msgspec.structs.replace(settings, public_origin=origin)
        rules = load_rules((*read.scan.rules, *settings.rules))
        if not settings.rules and OWN_RULES.is_dir():
            notices.append(f"The rules in {OWN_RULES} are not loaded. Name that folder with --rules.")
        try:
            read.check_rule_ids(rules)
        except InputError as error:
            raise InputError(f"{policy_file}: {error}") from None
        if own := [rule for rule in rules.values() if not rule.is_bundled]:
            from crawlcontract.judge.lint import lint

            lint(own)
        fail_on = read.general.fail_on if settings.fail_on is None else settings.fail_on
        return cls(read, policy_file, settings, rules, failing_severities(fail_on, "--fail-on"), notices)

    def with_settings(self, **changes: object) -> "Judge":
        return replace(self, settings=msgspec.structs.replace(self.settings, **changes))

    def known(self) -> set[Entry] | None:
        return read_known(self.settings.known, self.rules) if self.settings.known else None

    def check_inputs(self) -> None:
        if self.known() is None and self.settings.fail_on_new and not self.settings.baseline:
            raise InputError("--fail-on-new needs something to compare with: pass --baseline or --known.")

    def check(self, snapshot: Snapshot) -> Verdict:
        """All rules that are on. With a baseline or a known file, each finding is marked new or not."""
        self.check_inputs()
        known, baseline = self.known(), snapshot.baseline
        if baseline:
            check_comparable(baseline, snapshot.scan["site"])
        verdict = self._verdict(
            snapshot, self._enabled(lambda rule: rule.header.kind == "scan" or bool(baseline))
        )
        stored = snapshot.query("SELECT DISTINCT rule_id FROM findings ORDER BY ALL")
        verdict.not_evaluated += [
            NotEvaluated(
                row["rule_id"], "the scan had this rule, which is not loaded; see --rules", is_rule=True
            )
            for row in stored
            if row["rule_id"] not in self.rules
        ]
        if not baseline:
            return self._gate(verdict, snapshot, known)
        before = Run(baseline, self.policy, self._variables())
        old = before.findings(self._enabled(lambda rule: rule.header.kind == "scan"))
        return self._gate(verdict, snapshot, known, set(map(entry_of, old)))

    def diff(self, snapshot: Snapshot) -> Verdict:
        assert snapshot.baseline is not None
        check_comparable(snapshot.baseline, snapshot.scan["site"])
        _refuse_incomplete(snapshot)
        verdict = self._verdict(snapshot, self._enabled(lambda rule: rule.header.kind == "diff"))
        return self._gate(verdict, snapshot, self.known())

    def coverage(self, snapshot: Snapshot) -> Verdict:
        _refuse_incomplete(snapshot)
        if reason := snapshot.lacks("sitemaps"):
            raise SnapshotError(f"{snapshot.path} has no coverage to show: {reason}. `check` says more.")
        rules = [rule for rule in self.rules.values() if rule.header.coverage]
        verdict = self._verdict(
            snapshot, [(r, severity_of(r, self.policy) or r.header.severity) for r in rules]
        )
        [counts] = snapshot.query(bundled_query("reports", "coverage"))
        extra, missing = (
            [finding.url for finding in verdict.findings if finding.rule.header.coverage == name]
            for name in ("extra", "missing")
        )
        verdict.coverage = Coverage(**counts, extra=extra, missing=missing)
        verdict.findings = [f for f in verdict.findings if self.policy.rules.get(f.rule.id) != "off"]
        return self._gate(verdict, snapshot, self.known())

    def _enabled(self, is_wanted: Callable[[Rule], bool]) -> list[tuple[Rule, Severity]]:
        wanted = filter(is_wanted, self.rules.values())
        return [(rule, severity) for rule in wanted if (severity := severity_of(rule, self.policy))]

    def _variables(self) -> dict[str, object]:
        thresholds = msgspec.structs.asdict(self.policy.diff)
        variables = {name: value for name, value in thresholds.items() if isinstance(value, float)}
        return variables | {"parity": msgspec.to_builtins(list(self.policy.parity)) or None}

    def _verdict(self, snapshot: Snapshot, rules: list[tuple[Rule, Severity]]) -> Verdict:
        [counts] = snapshot.query("SELECT count(*) AS pages FROM pages")
        sitemaps = snapshot.query("SELECT url, entries FROM sitemaps WHERE state = 'read' ORDER BY url")
        verdict = Verdict(snapshot.scan, counts["pages"], sitemaps)
        variables = self._variables()
        if snapshot.baseline and verdict.complete:
            verdict.changes = self._changes(snapshot)
            variables["allowed_losses"] = [row["url"] for row in verdict.changes.lost_urls if row["allowed"]]
        run = Run(snapshot, self.policy, variables)
        verdict.findings = run.findings(rules)
        verdict.evaluated, verdict.excluded = run.evaluated, run.exclusions.count
        gaps = snapshot.query("SELECT subject, reason FROM gaps ORDER BY ALL")
        verdict.not_evaluated = run.not_evaluated + [NotEvaluated(**gap) for gap in gaps]
        verdict.notices = [row["notice"] for row in snapshot.query("SELECT notice FROM notices ORDER BY ALL")]
        verdict.notices += run.exclusions.notices({rule.id for rule in run.evaluated})
        return verdict

    def _changes(self, snapshot: Snapshot) -> Changes:
        changes = Changes(
            *(snapshot.query(bundled_query("diff", n)) for n in ("lost", "moved", "gained", "changed"))
        )
        allowed = [UrlPattern(pattern) for pattern in self.policy.diff.allow_lost]
        for row in changes.lost_urls:
            row["allowed"] = any(pattern.matches(row["url"]) for pattern in allowed)
        return changes

    def _gate(
        self, verdict: Verdict, snapshot: Snapshot, known: set[Entry] | None, old: set[Entry] | None = None
    ) -> Verdict:
        settings, excused = self.settings, known or set()
        if known is not None or old is not None:
            _mark_new(verdict, excused | (old or set()))
        if old and settings.fail_on_new:
            excused |= old
        verdict.failing = [
            finding
            for finding in verdict.findings
            if finding.severity in self.fail_on
            and (finding.new is not False or entry_of(finding) not in excused)
        ]
        for is_on, column, flag in (
            (settings.fail_on_dead, "dead", "--fail-on-dead"),
            (settings.fail_on_non_200, "non_200", "--fail-on-non-200"),
        ):
            if is_on and (count := snapshot.query(f"SELECT count(*) AS n FROM links WHERE {column}")[0]["n"]):
                verdict.failed_gates.append(f"{flag}: {counted(count, 'link')}")
        return verdict


def check_comparable(baseline: Snapshot, site: str) -> None:
    if baseline.scan["site"] != site:
        raise SnapshotError(
            f"The baseline {baseline.path} is a snapshot of {baseline.scan['site']}, not of {site}. "
            "Scan both with the same --public-origin."
        )
    _refuse_incomplete(baseline)


def _refuse_incomplete(snapshot: Snapshot) -> None:
    if not snapshot.scan["complete"]:
        raise SnapshotError(
            f"{snapshot.path} is incomplete, so what it lacks proves nothing. "
            "Scan again without --allow-partial or --max-depth."
        )


def _mark_new(verdict: Verdict, known: set[Entry]) -> None:
    present = set()
    for finding in verdict.findings:
        entry = entry_of(finding)
        finding.new = entry not in known
        present.add(entry)
    # A finding that an incomplete scan did not meet may still be there.
    evaluated = {rule.id for rule in verdict.evaluated} if verdict.complete else set()
    verdict.fixed = sorted(entry for entry in known - present if entry.rule_id in evaluated)
