"""What `fix` prints: a unified diff, and what it did and left."""

import io
import os
import re
from collections.abc import Iterator
from itertools import groupby

from click import style

from crawlcontract.fixes.applying import FileEdit
from crawlcontract.fixes.fixing import Fixing
from crawlcontract.model.decoding import decoded
from crawlcontract.model.display import counted
from crawlcontract.reports.terminal import safe

_CONTEXT = 3  # lines
_LEFT_SHOWN = 3


def patch(result: Fixing) -> bytes:
    """In the bytes of each file, so that `git apply` takes it."""
    return b"".join(line for edit in result.edits for line in _file_patch(edit))


def _file_patch(edit: FileEdit) -> Iterator[bytes]:
    # An edit adds no line, so the lines pair up. difflib would take the square of the time to find that out.
    before, after = (io.BytesIO(body).readlines() for body in (edit.before, edit.after))
    if len(before) != len(after):  # in UTF-16, a new letter may hold the byte of a line end
        before, after = (io.BytesIO(decoded(body).encode()).readlines() for body in (edit.before, edit.after))
    yield b"diff --git %b %b\n" % (_name("a", edit.name), _name("b", edit.name))
    end_of_name = b"\t\n" if " " in edit.name else b"\n"
    yield b"--- " + _name("a", edit.name) + end_of_name
    yield b"+++ " + _name("b", edit.name) + end_of_name
    for hunk in _hunks([number for number, line in enumerate(before) if line != after[number]], len(before)):
        yield b"@@ -%d,%d +%d,%d @@\n" % ((hunk.start + 1, len(hunk)) * 2)
        for is_same, run in groupby(hunk, lambda number: before[number] == after[number]):
            numbers = list(run)
            for mark, lines in [(b" ", before)] if is_same else [(b"-", before), (b"+", after)]:
                for line in (lines[number] for number in numbers):
                    yield mark + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _name(side: str, name: str) -> bytes:
    path = os.fsencode(f"{side}/{name}")
    escaped = re.sub(rb'["\\\0-\x1f\x7f]', lambda one: b"\\%03o" % one[0][0], path)
    return path if escaped == path else b'"%b"' % escaped


def _hunks(changed: list[int], length: int) -> list[range]:
    hunks: list[range] = []
    for number in changed:
        start = max(number - _CONTEXT, 0)
        if hunks and start <= hunks[-1].stop:
            start = hunks.pop().start
        hunks.append(range(start, min(number + _CONTEXT + 1, length)))
    return hunks


def summary(result: Fixing, is_written: bool, show_all: bool) -> str:
    lines = []
    for reason, leftovers in result.left.items():
        lines.append(style(f"Left {len(leftovers):,}:", fg="yellow", bold=True) + f" {safe(reason)}")
        shown = leftovers[: None if show_all else _LEFT_SHOWN]
        lines += [f"  {style(safe(place), fg='cyan')}  {safe(remark)}" for place, remark in shown]
        if rest := len(leftovers) - len(shown):
            lines.append(style(f"  ... and {rest:,} more; --show-all lists them", dim=True))
    extent = f"{counted(result.addresses, 'address')} in {counted(len(result.edits), 'file')}"
    if not result.edits:
        closing = "Nothing to fix." if not result.changed_files else "Nothing was fixed."
    elif is_written:
        closing = f"Fixed {extent}. Build and scan again."
    else:
        closing = f"Would fix {extent}. Pass --write to do that."
    return "\n".join([*lines, style(closing, bold=True)]) + "\n"
