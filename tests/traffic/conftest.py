from pathlib import Path

import pytest

import crawlcontract
from tests.support.sites import ORIGIN, page, write

SITE = {
    "index.html": page("/a/", "/café/", "/list/?page=2", "/gone", "/old", body='<img src="/logo.png">'),
    "a/index.html": page(title="A"),
    "café/index.html": page(title="Café"),
    "list/index.html": page(title="List"),
    "logo.png": "x",
    "_redirects": "/old /a/",
}


@pytest.fixture(scope="session")
def snapshot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("traffic")
    site, path = write(folder / "site", SITE), folder / "site.duckdb"
    crawlcontract.scan(site, public_origin=ORIGIN, snapshot=path, no_sources=True)
    return path


@pytest.fixture
def read(snapshot):
    """These columns for each path, and the notices. A file is given as its content, or as a Path."""

    def read(*files, columns="visits"):
        paths = [
            one if isinstance(one, Path) else write(".", {f"file{number}": one}) / f"file{number}"
            for number, one in enumerate(files)
        ]
        with crawlcontract.open(snapshot, traffic=paths) as opened:
            read.notices = opened.notices
            with opened.stream(f"SELECT url, {columns} FROM traffic") as result:
                return {
                    url.removeprefix(ORIGIN): values[0] if len(values) == 1 else tuple(values)
                    for url, *values in result.rows
                }

    return read
