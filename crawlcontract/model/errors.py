"""The failures that a user can act on. The command prints them and exits with 2."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
lazy from difflib import get_close_matches


class CrawlContractError(Exception):
    """Its message names the offending value and the way out."""


class InputError(CrawlContractError):
    """A flag, a policy or a known file is wrong."""


class ScanError(CrawlContractError):
    """The site could not be read in full."""


class WrongSiteError(ScanError):
    """What answered is not the site, but a login page or an empty one."""

    def __init__(self, message: str, since: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.since = list(since)  # the answers were right before the first of these URLs


class SnapshotError(CrawlContractError):
    """A snapshot cannot be read or written."""


class QueryError(CrawlContractError):
    """A rule or a query is wrong, or was stopped."""


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Says which file a mistake is in."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def unverified(subject: str, cause: str) -> ScanError:
    return ScanError(f"{subject} {cause}. Fix that, or pass --allow-partial to record it and go on.")


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that proposes the valid word closest to a wrong one."""
    by_folded = {name.casefold(): name for name in valid}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=0)
    return f"Did you mean `{by_folded[matches[0]]}`?" if matches else ""
