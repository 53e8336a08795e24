"""A dataclass or a module-level name can undo a lazy import, and only time would show it."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("crawlcontract.cli.app", {"crawlcontract.api", "duckdb", "turbohtml", "rich"}),
        # Once DuckDB is loaded, the parser processes cannot be forked.
        ("crawlcontract.api.scanning, crawlcontract.cli.reporting", {"duckdb", "httpx", "flask", "sqlglot"}),
    ],
)
def test_what_is_slow_to_load_waits_until_it_is_needed(module, unwanted):
    script = f"import sys, {module}; print(*sys.modules)"
    assert unwanted.isdisjoint(subprocess.check_output([sys.executable, "-c", script], text=True).split())
