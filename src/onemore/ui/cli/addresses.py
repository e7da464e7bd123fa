"""This machine's addresses on its networks, and which one to give to phones."""

import re
import socket
from ipaddress import IPv4Address

import psutil

ELSEWHERE = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads there."""
_VPN_NAME = re.compile("vpn|wireguard|tailscale|zerotier|nordlynx|hamachi|\\b(tap|tun)\\b", re.I)
_VPN_HARDWARE = ("00-FF-", "00-05-9A-", "00-09-0F-", "02-50-41-")
"""How the adapters of OpenVPN, Cisco, Fortinet and GlobalProtect begin their MAC addresses."""
_NO_NEIGHBOURS = ("255.255.255.255", "255.255.255.254", "255.255.255.252")


def lan_addresses() -> list[str]:
    """The IPv4 addresses of the adapters that are up, the likeliest to reach phones first.

    That is the default route's, unless a VPN's tunnel has taken it; then a home network's.
    """
    default, adapters, ranked = _default_route_address(), psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        if not (adapter := adapters.get(name)) or not adapter.isup:
            continue
        hardware = next((one.address for one in entries if one.family == psutil.AF_LINK), "")
        tunnel = "pointopoint" in adapter.flags if adapter.flags else _is_vpn(name, hardware)
        for entry in (one for one in entries if one.family == socket.AF_INET):
            if not ((ip := IPv4Address(entry.address)).is_loopback or ip.is_link_local):
                apart = tunnel or entry.netmask in _NO_NEIGHBOURS
                gateway = ip.packed[3] == 1  # as this machine is to its virtual ones
                unlikely = (str(ip) != default, not ip.is_private, gateway, ip.packed[0] != 192)
                ranked.append((apart, unlikely, ip))
    return list(dict.fromkeys(str(rank[-1]) for rank in sorted(ranked)))


def _is_vpn(name: str, hardware: str) -> bool:
    """For Windows, whose adapters have no flags. Most tunnels have no MAC address either."""
    return not hardware or hardware.startswith(_VPN_HARDWARE) or bool(_VPN_NAME.search(name))


def _default_route_address() -> str:
    """This machine's address on its default route, or '' if it has none."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(ELSEWHERE)  # for UDP this only looks up the route, and sends nothing
        except OSError:
            return ""
        return str(probe.getsockname()[0])
