"""The policy file: what fails, what is excused, and what else to record."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
lazy from cssselect import HTMLTranslator, SelectorError
lazy from turbohtml import Element, XPath

from crawlcontract.config.locations import POLICY
from crawlcontract.config.rule import SEVERITIES, Parameter, Rule, Severity, names_rule
from crawlcontract.config.settings import GROUPS, OPTIONS, settings_of
from crawlcontract.config.text_file import read_text
from crawlcontract.config.validation import convert
from crawlcontract.model import crawlers
from crawlcontract.model.errors import InputError, naming, nearest
from crawlcontract.model.patterns import UrlPattern, any_of
from crawlcontract.model.records import Selector, Selectors
from crawlcontract.model.redaction import Redactor

Percent = Annotated[float, msgspec.Meta(ge=0, le=100)]
_A_SEGMENT = '{ urls = ["/shop/**"] } or { selector = "body.shop" }'


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class General(_Table, frozen=True):
    fail_on: str | tuple[str, ...] = "error"
    public_origin: str | None = None


class Exclusion(_Table, frozen=True):
    rule_id: str
    url_pattern: str
    reason: str
    expires: date | None = None  # the last day on which it applies
    key: str | None = None  # it excuses only the finding with this key


class Thresholds(_Table, frozen=True):
    """A threshold that is left out has the default that its rule states."""

    max_indexable_url_loss_percent: Percent | None = None
    max_link_loss_percent: Percent | None = None
    max_word_loss_percent: Percent | None = None
    max_heading_loss_percent: Percent | None = None
    allow_lost: tuple[str, ...] = ()


class Extract(_Table, frozen=True):
    selector: str
    attribute: str | None = None


class Segment(_Table, frozen=True):
    """With both keys, a page must match both."""

    urls: tuple[str, ...] = ()
    selector: str | None = None


class Parity(_Table, frozen=True):
    jsonld: str
    extract: str
    type: str | None = None


class Crawlers(_Table, frozen=True):
    allow: tuple[str, ...] = ()
    deny: tuple[str, ...] = ()


# What any query can read with `getvariable`.
VARIABLES = (*Thresholds.__struct_fields__, "parity", "allowed_crawlers", "denied_crawlers")


class Policy(_Table, frozen=True):
    general: General = General()
    scan: dict[str, Any] = {}  # settings by name
    rules: dict[str, Literal["error", "warning", "info", "off"]] = {}
    exclusions: tuple[Exclusion, ...] = ()
    diff: Thresholds = Thresholds()
    extract: dict[str, str | Extract] = {}
    segments: dict[str, Segment] = {}  # the first match wins
    parity: tuple[Parity, ...] = ()
    crawlers: Crawlers = Crawlers()
    params: dict[str, dict[str, Parameter]] = {}  # by rule

    def selectors(self) -> Selectors:
        extracts = {name: Extract(one) if isinstance(one, str) else one for name, one in self.extract.items()}
        segments = {name: one.selector for name, one in self.segments.items() if one.selector is not None}
        return Selectors(
            tuple(_selector("extract", name, one.selector, one.attribute) for name, one in extracts.items()),
            tuple(_selector("segments", name, css) for name, css in segments.items()),
        )

    def segment_rows(self) -> list[dict[str, object]]:
        """As a scan records them."""
        return [
            {"position": position, "name": name, "urls": any_of(segment.urls), "selector": segment.selector}
            for position, (name, segment) in enumerate(self.segments.items())
        ]

    def setting_of(self, rule: Rule) -> str | None:
        """Its own setting wins over its family's, and a narrow family over a wide one."""
        names = (name for name in self.rules if names_rule(name, rule.id))
        return self.rules.get(max(names, key=lambda name: (name == rule.id, len(name)), default=""))

    def severity_of(self, rule: Rule) -> Severity | None:
        """None for a rule that is off."""
        chosen = self.setting_of(rule) or (rule.header.severity if rule.header.enabled else "off")
        return next((severity for severity in SEVERITIES if severity == chosen), None)

    def parameters_of(self, rule: Rule) -> dict[str, object]:
        return {**rule.header.params, **self.variables(), **self.params.get(rule.id, {})}

    def variables(self) -> dict[str, object]:
        """Those of `VARIABLES` that it sets."""
        values = msgspec.structs.asdict(self.diff) | {
            "allow_lost": any_of(self.diff.allow_lost),
            "parity": msgspec.to_builtins(list(self.parity)) or None,
            "allowed_crawlers": self.crawlers.allow or None,
            "denied_crawlers": self.crawlers.deny or None,
        }
        return {name: value for name, value in values.items() if value is not None}

    def redacted(self, redactor: Redactor) -> Policy:
        """A snapshot's URLs are redacted, so a pattern matches them only once it is redacted too."""
        tables = msgspec.json.encode(msgspec.structs.replace(self, scan={})).decode()
        if not redactor.may_change(tables):
            return self
        return msgspec.structs.replace(
            msgspec.json.decode(redactor.json(tables), type=Policy), scan=self.scan
        )

    def check_rules(self, known: Mapping[str, Rule]) -> None:
        named = [("[rules]", rule_id) for rule_id in self.rules]
        named += [("[[exclusions]]", exclusion.rule_id) for exclusion in self.exclusions]
        for table, name in dict.fromkeys(named):
            if not any(names_rule(name, rule_id) for rule_id in known):
                raise InputError(f"{table} names the unknown rule `{name}`. {nearest(name, known)}")
        for rule_id, values in self.params.items():
            if rule_id not in known:
                raise InputError(
                    f"[params] names the unknown rule `{rule_id}`. If it is yours, load it with "
                    f"--rules. {nearest(rule_id, known)}"
                )
            _check_parameters(known[rule_id], values)


def _check_parameters(rule: Rule, values: dict[str, Parameter]) -> None:
    kinds = {bool: "true or false", int: "a number", float: "a number", str: "a string", list: "a list"}
    defaults = rule.header.params
    for name, value in values.items():
        if name not in defaults:
            raise InputError(f"{rule.id} has no parameter `{name}`. {nearest(name, defaults)}")
        if kinds[type(value)] != (kind := kinds[type(defaults[name])]):
            raise InputError(f"`params.{rule.id}.{name}` must be {kind}.")


def find_policy(path: Path | None) -> Path | None:
    return path or (POLICY if POLICY.exists() else None)


def read_policy(path: Path | None) -> Policy:
    """Its values are of the right types. `check_policy` looks at what they say."""
    if path is None:
        return Policy()
    try:
        table = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None
    if isinstance(segments := table.get("segments"), dict):
        for name, entry in segments.items():  # one by one, or the message would not name it
            convert(entry, Segment, f"{path}: `segments.{name}` must be like {_A_SEGMENT}")
    policy = convert(table, Policy, path)
    with naming(path):
        policy = msgspec.structs.replace(policy, scan=flags_as_settings(policy.scan, path.parent))
        for group in GROUPS:
            convert(settings_of(group, policy.scan), group, "[scan]")
    return policy


def flags_as_settings(flags: dict[str, Any], folder: Path = Path()) -> dict[str, Any]:
    """Accepts a flag's name with dashes, and one value where several may stand."""
    settings = {}
    for flag, value in flags.items():
        name = flag.replace("-", "_")
        if name not in OPTIONS:
            raise InputError(f"unknown setting `{flag}`. {nearest(name, OPTIONS)}")
        if OPTIONS[name].is_repeatable and isinstance(value, str | Path):
            value = [value]
        if OPTIONS[name].value_type is Path:
            value = (
                [_under(folder, item) for item in value] if isinstance(value, list) else _under(folder, value)
            )
        if name == "mount" and folder != Path() and isinstance(value, list):
            value = [_mounted_under(folder, item) for item in value]
        settings[name] = value
    return settings


def _under(folder: Path, path: object) -> object:
    return folder / path if isinstance(path, str) else path


def _mounted_under(folder: Path, mount: object) -> object:
    path, _, build = mount.partition("=") if isinstance(mount, str) else ("", "", "")
    return f"{path}={folder / build}" if build else mount


def failing_severities(fail_on: Iterable[str], key: str) -> tuple[str, ...]:
    """A severity includes those above it."""
    written = fail_on if isinstance(fail_on, str) else ",".join(fail_on)
    words = written.lower().replace(",", " ").split()
    if words == ["never"]:
        return ()
    for word in words or [""]:
        if word not in SEVERITIES:
            hint = nearest(word, SEVERITIES) if word not in ("", "never") else ""
            raise InputError(
                f"{key} takes error, warning or info, or never alone, not `{word}`. {hint}".strip()
            )
    return SEVERITIES[: max(SEVERITIES.index(word) for word in words) + 1]


def check_policy(policy: Policy) -> None:
    failing_severities(policy.general.fail_on, "`fail_on`")
    if "fail_on" in policy.scan:
        failing_severities(policy.scan["fail_on"], "`fail_on`")
    patterns = [("diff.allow_lost", pattern) for pattern in policy.diff.allow_lost]
    for number, exclusion in enumerate(policy.exclusions):
        patterns.append((f"exclusions[{number}].url_pattern", exclusion.url_pattern))
        if not exclusion.reason.strip():
            raise InputError(f"`exclusions[{number}].reason` is blank. Say why the finding is excused.")
    for name, segment in policy.segments.items():
        patterns += [(f"segments.{name}.urls", pattern) for pattern in segment.urls]
        if not name.strip() or (not segment.urls and segment.selector is None):
            raise InputError(f"`segments.{name}` needs a name, and `urls` or a `selector`.")
    for key, pattern in patterns:
        try:
            UrlPattern(pattern)
        except ValueError as error:
            raise InputError(f"`{key}` has the malformed pattern `{pattern}`: {error}.") from None
    _check_crawlers(policy.crawlers)
    policy.selectors()
    for number, pair in enumerate(policy.parity):
        if pair.extract not in policy.extract:
            hint = nearest(pair.extract, policy.extract)
            raise InputError(f"`parity[{number}].extract` is `{pair.extract}`, which [extract] lacks. {hint}")
        if not re.fullmatch(r'\$(\.("[^"]+"|[^."*\[\]\s]+)(\[(\d+|\*)\])?)+', pair.jsonld):
            raise InputError(
                f"`parity[{number}].jsonld` must be a path such as $.offers.price, not `{pair.jsonld}`."
            )


def _check_crawlers(table: Crawlers) -> None:
    """A name that no crawler has would be judged by the group for *, and hide what the real one gets."""
    for name in (*table.allow, *table.deny):
        meant = " and ".join(f"`{one}`" for one in crawlers.likely_meant(name))
        if meant or not crawlers.is_one_name(name):
            hint = (
                f"Did you mean {meant}?" if meant else "Write each name as robots.txt has it, such as GPTBot."
            )
            raise InputError(f"[crawlers] has `{name}`, which is not the name of one crawler. {hint}")
    for agent in set(map(str.lower, table.allow)) & set(map(str.lower, table.deny)):
        raise InputError(f"[crawlers] has `{agent}` in both `allow` and `deny`.")


def _selector(table: str, name: str, css: str, attribute: str | None = None) -> Selector:
    try:
        xpath = HTMLTranslator().css_to_xpath(css)
        XPath(xpath)(Element("html"))
    except (SelectorError, TypeError, ValueError) as error:
        raise InputError(f"`{table}.{name}` is not a CSS selector that can be used: {error}.") from None
    return Selector(name, xpath, attribute and attribute.lower())
