"""Ends a scan that has not read the site, rather than let it pass."""

from crawlcontract.config.configuration import Configuration
from crawlcontract.judge.budget_advice import MetUrl, budget_advice
from crawlcontract.model import limits
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import ScanError, WrongSiteError, unverified
from crawlcontract.snapshot.reader import Snapshot


def require_no_login_redirect(snapshot: Snapshot) -> None:
    """For a scan that has a cookie."""
    if redirected := snapshot.query(bundled_query("gates", "session_ended")):
        raise WrongSiteError(redirected[0]["complaint"], since=(row["url"] for row in redirected))


def require_site_was_read(snapshot: Snapshot, configuration: Configuration) -> None:
    settings, scan = configuration.crawl, snapshot.scan
    if not settings.allow_partial:
        if not scan["complete"]:
            _require_budget_lasted(snapshot)
        asked = {"fail_on_dead": configuration.gate.fail_on_dead}
        for row in snapshot.query(bundled_query("gates", "unverified"), asked):
            count = f"{row['total']:,} URLs could not be read. " if row["total"] > 1 else ""
            raise unverified(count + row["subject"], row["answer"])
    for row in snapshot.query(
        bundled_query("gates", "nothing_read"), {"allow_partial": settings.allow_partial}
    ):
        raise (ScanError if row["is_shell"] else WrongSiteError)(row["complaint"])


def _require_budget_lasted(snapshot: Snapshot) -> None:
    if met := snapshot.query(bundled_query("gates", "spent_budget")):
        scan = snapshot.scan
        advice = budget_advice(
            [MetUrl(**row) for row in met], {scan["entry_url"], scan["entry_page"]} - {None}
        )
        limit = scan["max_pages"] or limits.LIVE_PAGES
        raise ScanError(f"The site has more pages than the {limit:,} that --max-pages allows. {advice}")
