"""One run of `fix`: the edits that the findings offer, and what is left."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from crawlcontract.config.locations import Project
from crawlcontract.fixes.applying import Changed, Editor, FileEdit
from crawlcontract.fixes.literals import Left
from crawlcontract.judge.findings import Finding, Fix
from crawlcontract.model.atomic import replacing
from crawlcontract.model.display import counted
from crawlcontract.model.errors import InputError

_GUESS = "the replacement is a guess; --unsafe adds it"
_NO_REPLACEMENT = "no rule offers a replacement"


class Leftover(NamedTuple):
    place: str
    remark: str


@dataclass
class Fixing:
    edits: list[FileEdit] = field(default_factory=list)
    left: dict[str, list[Leftover]] = field(default_factory=lambda: defaultdict(list))  # by the reason
    changed_files: list[str] = field(default_factory=list)  # those left because they changed since the scan

    @property
    def addresses(self) -> int:
        return sum(edit.addresses for edit in self.edits)


def fixing(project: Project, findings: list[Finding], chosen: list[Finding], unsafe: bool) -> Fixing:
    """For the `chosen` ones of the findings. It writes nothing."""
    result, editor = Fixing(), Editor(project.root, bool(project.repository))
    known, offered = _by_file(findings), _by_file(chosen)
    for name, fixes in sorted(offered.items()):
        wanted = [fix for fix in fixes if fix.safe or unsafe]
        try:
            if wanted and (edit := editor.edit(name, known[name], wanted)).addresses:
                result.edits.append(edit)
        except Left as left:
            result.left[str(left)] += map(_leftover, wanted)
            if isinstance(left, Changed):
                result.changed_files.append(name)
        if guesses := [fix for fix in fixes if not (fix.safe or unsafe)]:
            result.left[_GUESS] += map(_leftover, guesses)
    for finding in chosen:
        for reason, place, pages in finding.unfixed:
            assert finding.replacement
            extent = f", on {counted(pages, 'page')}" if pages > 1 else ""
            result.left[reason].append(Leftover(place, f"{finding.url} to {finding.replacement.url}{extent}"))
    for finding in chosen:
        if (
            not finding.replacement
            and finding.severity != "info"
            and any(one.written for one in finding.sources)
        ):
            result.left[_NO_REPLACEMENT].append(Leftover(finding.url, finding.rule.id))
    return result


def write(project: Project, result: Fixing) -> None:
    for done, edit in enumerate(result.edits):
        path = project.root / edit.name
        try:
            with replacing(path) as file:
                file.write(edit.after)
                if path.read_bytes() != edit.before:
                    raise OSError(0, "another program has just changed it")
        except OSError as error:
            raise InputError(
                f"Cannot write {edit.name}: {error.strerror}. It is as it was. "
                f"{done:,} of {len(result.edits):,} files are fixed; run this again for the rest."
            ) from None


def _by_file(findings: list[Finding]) -> dict[str, list[Fix]]:
    fixes = defaultdict(list)
    for fix in sorted({fix for finding in findings for fix in finding.fixes}):
        fixes[fix.file].append(fix)
    return fixes


def _leftover(fix: Fix) -> Leftover:
    return Leftover(f"{fix.file}:{fix.line}", f"{fix.old} to {fix.new}")
