"""Keeps the answers of a live scan beside its snapshot until it has succeeded."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from crawlcontract.config.secrets import Secrets
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.fetch.journal.scope import scope_of
from crawlcontract.model.display import counted


@contextmanager
def keeping_answers(
    snapshot: Path, secrets: Secrets, settings: CrawlSettings, note: Callable[[str], object]
) -> Iterator[Journal]:
    """Whatever stops the scan gets a note that says what is kept."""
    path = Path(f"{snapshot}.resume")
    with closing(Journal(path, secrets.pieces, scope_of(secrets, settings))) as journal:
        if settings.resume:
            note(_resumed(journal))
        try:
            yield journal
        except BaseException as error:
            if len(journal):
                error.add_note(
                    f"What was read is kept in {path} ({counted(len(journal), 'answer')}). "
                    "To go on, repeat the command with --resume. Limits may differ, but not what is scanned."
                )
            raise
        journal.remove()


def _resumed(journal: Journal) -> str:
    if (started_at := journal.resume()) is None:
        return f"{journal.path} holds nothing to resume, so the scan starts from the beginning."
    started = datetime.fromtimestamp(started_at, UTC)
    kept = counted(len(journal), "answer")
    return f"Resuming the scan of {started:%Y-%m-%d %H:%M} UTC, with {kept} from {journal.path}."
