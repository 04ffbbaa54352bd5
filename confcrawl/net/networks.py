"""Which IP addresses may be crawled: the public ones, and those that the user allows."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Self

from confcrawl.errors import InputError

_NAT64 = IPv6Network("64:ff9b::/96")


@dataclass(frozen=True)
class AddressPolicy:
    allowed: tuple[IPv4Network | IPv6Network, ...] = ()

    @classmethod
    def parse(cls, networks: object) -> Self:
        """From the ALLOW_NETWORKS setting: a list of CIDRs, or one text with commas."""
        entries = networks if isinstance(networks, list) else str(networks).split(",")
        allowed = []
        for entry in filter(None, (str(entry).strip() for entry in entries)):
            try:
                allowed.append(ip_network(entry, strict=False))
            except ValueError:
                raise InputError(
                    f"CONFCRAWL_ALLOW_NETWORKS (the setting ALLOW_NETWORKS) holds {entry!r}; "
                    "it takes networks such as 127.0.0.0/8, separated by commas."
                ) from None
        return cls(tuple(allowed))

    def permits(self, address: str) -> bool:
        target = _unwrapped(ip_address(address))
        if any(target in network for network in self.allowed):
            return True
        if isinstance(target, IPv6Address) and target.is_site_local:
            return False
        return target.is_global and not (target.is_multicast or target.is_reserved)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address
