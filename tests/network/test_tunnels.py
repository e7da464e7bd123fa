import socket
from types import SimpleNamespace

import psutil
import pytest

from onemore.ui.cli import addresses


def test_a_vpn_comes_last_even_when_it_has_the_default_route(monkeypatch):
    adapters = {"tun0": ("192.168.8.2", "up,pointopoint"), "wlan0": ("10.0.0.5", "up,broadcast")}
    ips, stats = {}, {}
    for name, (address, flags) in adapters.items():
        ips[name] = [SimpleNamespace(family=socket.AF_INET, address=address, netmask=None)]
        stats[name] = SimpleNamespace(isup=True, flags=flags)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: ips)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(addresses, "_default_route_address", lambda: "192.168.8.2")
    assert addresses.lan_addresses() == ["10.0.0.5", "192.168.8.2"]


@pytest.mark.parametrize(
    ("name", "address", "netmask", "hardware"),
    [
        ("home", "10.2.0.2", "255.255.255.0", ""),
        ("Local Area Connection", "10.8.0.6", "255.255.255.0", "00-FF-1A-2B-3C-4D"),
        ("Ethernet 2", "192.168.40.7", "255.255.255.0", "00-05-9A-3C-7A-00"),
        ("Ethernet 3", "172.20.1.9", "255.255.255.255", "02-11-22-33-44-55"),
        ("VPN - VPN Client", "10.211.1.9", "255.255.0.0", "5E-11-22-33-44-55"),
    ],
)
def test_on_windows_a_vpn_has_no_flags(monkeypatch, name, address, netmask, hardware):
    adapters = {
        name: (address, netmask, hardware),
        "VirtualBox Host-Only Network": ("192.168.56.1", "255.255.255.0", "0A-00-27-00-00-05"),
        "Wi-Fi": ("10.0.0.5", "255.255.255.0", "3C-A9-F4-11-22-33"),
    }
    found = {
        name: [SimpleNamespace(family=psutil.AF_LINK, address=link, netmask=None)] * bool(link)
        + [SimpleNamespace(family=socket.AF_INET, address=ip, netmask=mask)]
        for name, (ip, mask, link) in adapters.items()
    }
    stats = dict.fromkeys(adapters, SimpleNamespace(isup=True, flags=""))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(addresses, "_default_route_address", lambda: address)
    assert addresses.lan_addresses() == ["10.0.0.5", "192.168.56.1", address]
