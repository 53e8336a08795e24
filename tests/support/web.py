"""A web of many host names, all on loopback."""

import socket

import pytest

from crawlcontract.fetch import external


@pytest.fixture
def resolver(monkeypatch):
    """Names under web.dev-null.org lead to loopback, and no other name exists."""
    real = socket.getaddrinfo

    def resolve(host, *more, **options):
        name = host.decode() if isinstance(host, bytes) else host
        if name.startswith("two."):  # nothing listens at its first address
            return [*real("127.0.0.1", *more, **options), *real("127.0.0.2", *more, **options)]
        if name.startswith("127."):
            return real(name, *more, **options)
        if not name.endswith(".web.dev-null.org"):
            raise socket.gaierror(socket.EAI_NONAME, "no such name")
        return real("127.0.0.1", *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(external, "_SECONDS_BETWEEN_TRIES", 0.01)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


def origin(server, name="a"):
    return f"http://{name}.web.dev-null.org:{server.server_port}"
