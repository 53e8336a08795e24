"""Which addresses an external link may lead the scan to."""

import asyncio
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import islice

from crawlcontract.model import hostnames

_WITNESSES = 5
_NAT64 = ip_network("64:ff9b::/96")
_UNKNOWN_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}


def is_public(text: str) -> bool:
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address):
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(str(inner))
        if address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast


def is_private_literal(host: str) -> bool:
    try:
        return not is_public(host.strip("[]"))
    except ValueError:
        return False


class Resolver:
    """A failing resolver may call every name unknown, so it is believed only while it knows others."""

    def __init__(self, names: Iterable[str]) -> None:
        """`names` are those that the scan is going to ask about."""
        self._witnesses = [name for name in dict.fromkeys(names) if _needs_resolver(name)]

    async def addresses(self, name: str) -> list[str]:
        """Empty for a name that does not exist."""
        if addresses := await _look_up(name):
            if _needs_resolver(name):
                self._witnesses.insert(0, name)
            return addresses
        for witness in list(islice((one for one in self._witnesses if one != name), _WITNESSES)):
            with suppress(OSError):
                if await _look_up(witness):
                    return []
        raise OSError(0, "the resolver knows no other name either")


def _needs_resolver(host: str) -> bool:
    return not re.fullmatch(rf"[\d.]+|\[.*\]|{hostnames.DEVELOPMENT_HOST}", host)


async def _look_up(host: str) -> list[str]:
    """IPv4 first, since many runners have no IPv6."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        if error.errno in _UNKNOWN_NAME:
            return []
        raise
    except UnicodeError:  # an empty or overlong label
        return []
    return sorted({str(entry[4][0]) for entry in found}, key=lambda address: (":" in address, address))
