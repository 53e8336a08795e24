from itertools import count

import hypothesis
import pytest

import crawlcontract
from tests.support.server import Server
from tests.support.sites import DEMO, DEMO_BEFORE, ORIGIN, write
from tests.support.web import resolver  # noqa: F401

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")

PULL_REQUEST = "GITHUB_REF", "GITHUB_BASE_REF", "CI_MERGE_REQUEST_DIFF_BASE_SHA"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_STEP_SUMMARY", "SOURCE_DATE_EPOCH", *PULL_REQUEST):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def scan(tmp_path):
    """Writes the files into a new folder and scans it, by default into crawlcontract.duckdb."""
    numbers = count()

    def scan(files, **settings):
        root = write(tmp_path / f"site{next(numbers)}", files)
        return crawlcontract.scan(root, **{"public_origin": ORIGIN, **settings})

    return scan


@pytest.fixture
def ask():
    """The rows of a query on crawlcontract.duckdb, as tuples."""
    return lambda sql: [tuple(row.values()) for row in crawlcontract.query("crawlcontract.duckdb", sql)]


@pytest.fixture
def serve():
    servers = []

    def serve(routes, tls=None, **more):
        servers.append(Server(routes, tls, **more))
        return servers[-1]

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


def _snapshot_of(root, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root.parents[1])
        crawlcontract.scan(root, public_origin=ORIGIN, snapshot=folder / f"{root.name}.duckdb")
    return folder / f"{root.name}.duckdb"


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A snapshot of the demo site, which no test may change."""
    return _snapshot_of(DEMO, tmp_path_factory.mktemp("demo"))


@pytest.fixture(scope="session")
def demo_before(tmp_path_factory):
    return _snapshot_of(DEMO_BEFORE, tmp_path_factory.mktemp("demo"))
