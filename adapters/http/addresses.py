"""Where other people's devices can find this server."""

import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from msgspec import Struct


class Addresses(Struct, frozen=True):
    """What a link may begin with, likeliest to work first."""

    addresses: tuple[str, ...]
    local_only: bool
    """Whether links open only on the machine that serves them."""


def addresses_like(address: str) -> Addresses:
    """A phone often cannot look up a computer's name, so that is offered after the computer's numbers."""
    url = urlsplit(address)
    host = url.hostname or ""
    if host != socket.gethostname().lower() or _is_loopback(host):
        return Addresses((address,), _is_loopback(host))
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    numbered = (address.lower().replace(f"//{host}", f"//{each}") for each in on_a_home_network(own))
    return Addresses((*numbered, address), False)


def on_a_home_network(numbers: Iterable[str]) -> list[str]:
    """Routers mostly give out 192.168.x.x and then 10.x.x.x, and containers mostly take 172.x.x.x."""
    private = (each for each in map(ip_address, numbers) if each.is_private)
    usable = [str(each) for each in private if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192."), not each.startswith("10.")))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
