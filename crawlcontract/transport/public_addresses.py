"""Which addresses an external link may lead the scan to."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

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


async def addresses_of(host: str) -> list[str]:
    """IPv4 first, since many runners have no IPv6. Empty for a name that does not exist."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except socket.gaierror as error:
        if error.errno in _UNKNOWN_NAME:
            return []
        raise
    except UnicodeError:  # an empty or overlong label
        return []
    return sorted({str(entry[4][0]) for entry in found}, key=lambda address: (":" in address, address))
