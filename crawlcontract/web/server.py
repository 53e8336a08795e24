"""Listens for a browser, and turns away requests that another site has made it send."""

import ipaddress
import logging
import socket
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request
from waitress.server import create_server

from crawlcontract.config.configuration import Configuration
from crawlcontract.model.errors import InputError
from crawlcontract.web.triage import Watcher
from crawlcontract.web.views import Views

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def serve(
    path: Path,
    configure: Callable[[], Configuration],
    address: str,
    announce: Callable[[str], None],
    history: Path | None = None,
) -> None:
    host, listener = _listen(address)
    with listener:
        app = create_app(Watcher(path, configure, history), host)
        logging.getLogger("waitress").setLevel(logging.ERROR)
        server = create_server(app, sockets=[listener], ident="crawlcontract")
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/")
        server.run()


def _listen(address: str) -> tuple[str, socket.socket]:
    host, _, port = address.rpartition(":")
    if not (port.isdecimal() and int(port) < 65_536):
        raise InputError(f"--addr takes HOST:PORT, such as 127.0.0.1:8080, not `{address}`.")
    host = host.strip("[]") or "127.0.0.1"
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return host, socket.create_server((host, int(port)), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(f"Cannot listen on {address}: {cause}. Choose another with --addr.") from None


def create_app(watcher: Watcher, host: str = "localhost") -> Flask:
    app = Flask("crawlcontract.web")
    Views(watcher).register(app)

    @app.before_request
    def refuse_other_sites() -> None:
        if not _is_own_host(urlsplit(f"//{request.host}").hostname or "", host):
            abort(403, "This page answers only at the address that it printed.")
        g.is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if request.headers.get("Origin", request.host_url[:-1]) != request.host_url[:-1] or (
            g.is_foreign and request.headers.get("Sec-Fetch-Dest") != "document"
        ):
            abort(403, "Another site may not use this page.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def _is_own_host(name: str, bound: str) -> bool:
    """A name that somebody else controls could be pointed here. A number cannot."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name in ("localhost", bound.lower())
    return True
