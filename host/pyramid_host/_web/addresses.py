"""This computer's addresses, and which of them a phone at the same table is likely to reach."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Tunnels, containers and virtual machines, as Linux, Macs and Windows name them. A laptop's own hotspot is
# "Wi-Fi Direct Virtual Adapter" on Windows, and phones do reach that.
_NOT_PHYSICAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|cni|podman|cscotun|gpd|bridge1)"
    r"|vpn|tunnel|wireguard|wintun|tailscale|zerotier|nordlynx|mullvad|proton|anyconnect|cloudflare"
    r"|hyper-v|vmware|(?<!direct )virtual",
    re.IGNORECASE,
)
_POINT_TO_POINT_BITS = 31


class Address(NamedTuple):
    address: str
    interface: str
    is_home: bool  # private, and on Wi-Fi or a cable


def own_addresses() -> list[Address]:
    """The likeliest first. Nothing is sent to find them."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = IPv4Address(each.ip) if each.is_IPv4 else None
            if ip is None or ip.is_loopback or ip.is_link_local or ip.is_unspecified:
                continue
            virtual = each.network_prefix >= _POINT_TO_POINT_BITS or bool(
                _NOT_PHYSICAL.search(adapter.nice_name)
            )
            private = [ip in network for network in _HOME_NETWORKS]
            address = Address(str(ip), adapter.nice_name, any(private) and not virtual)
            ranked.append(((virtual, [*private, True].index(True)), address))
    return [address for _, address in sorted(ranked)]
