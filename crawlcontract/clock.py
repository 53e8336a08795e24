"""The time that snapshots and reports state."""

from datetime import UTC, datetime
from os import environ

from crawlcontract.errors import InputError


def now() -> datetime:
    """In UTC. A reproducible build sets it with SOURCE_DATE_EPOCH."""
    epoch = environ.get("SOURCE_DATE_EPOCH")
    try:
        moment = datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)
    except (ValueError, OverflowError, OSError):
        raise InputError(f"SOURCE_DATE_EPOCH must be a number of seconds, not `{epoch}`.") from None
    return moment.replace(tzinfo=None, microsecond=0)
