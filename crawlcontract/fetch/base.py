"""What a transport is: a request goes in, and a response comes out when it is ready."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from crawlcontract.model.exchange import Request, Response


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self, timeout: float | None = None) -> Response:
        """Raises TimeoutError if it is not done in time."""

    def cancel(self) -> bool:
        """Gives up a request that is not done."""


class Transport(Protocol):
    def fetch(self, request: Request) -> Pending: ...


class Server(Protocol):
    """The transport of a live scan. A test can pass in its own."""

    def fetch(self, request: Request) -> Future[Response]: ...

    def watch(self, entry: str) -> None:
        """Names the URL that shows whether the server is up."""

    def pace(self, origin: str, seconds: float) -> None:
        """Sets the least time between two requests."""

    def close(self) -> None: ...


class Ready(NamedTuple):
    response: Response

    def done(self) -> bool:
        return True

    def result(self, timeout: float | None = None) -> Response:
        return self.response

    def cancel(self) -> bool:
        return False


class Amended(NamedTuple):
    """Another transport's response, changed by the thread that asks for it."""

    pending: Pending
    amend: Callable[[Response], Response]

    def done(self) -> bool:
        return self.pending.done()

    def result(self, timeout: float | None = None) -> Response:
        return self.amend(self.pending.result(timeout))

    def cancel(self) -> bool:
        return self.pending.cancel()
