"""What a transport is: a request goes in, and a response comes out when it is ready."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from crawlcontract.model.exchange import Request, Response


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Response: ...

    def cancel(self) -> bool:
        """Gives up a request that is not done."""


class Transport(Protocol):
    def fetch(self, request: Request) -> Pending: ...


class Ready(NamedTuple):
    response: Response

    def done(self) -> bool:
        return True

    def result(self) -> Response:
        return self.response

    def cancel(self) -> bool:
        return False


class Amended(NamedTuple):
    """Another transport's response, changed by the thread that asks for it."""

    pending: Pending
    amend: Callable[[Response], Response]

    def done(self) -> bool:
        return self.pending.done()

    def result(self) -> Response:
        return self.amend(self.pending.result())

    def cancel(self) -> bool:
        return self.pending.cancel()
