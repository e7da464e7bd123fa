"""`--lan` and `--address`, between a laptop and phones that are separate hosts."""

import json
import re
import subprocess
from contextlib import ExitStack

import pytest

import onemore
from onemore.app.tools.definition import order_from
from onemore.errors import Malformed
from onemore.ui.cli import serve  # noqa: F401  (it defines the command)
from tests.network.hosts import Machine
from tests.programs import cannot_test, require

WIFI, WIRED, BRIDGE, DOWN = "10.20.0.5", "172.20.0.5", "192.168.122.1", "192.168.0.5"
UNPLUGGED = "192.168.1.5"


@pytest.fixture
def machine():
    require("Joining over a network", ("ip",))
    with ExitStack() as stack:

        def make():
            try:
                return stack.enter_context(Machine())
            except subprocess.CalledProcessError:
                cannot_test("Joining over a network was not tested: `ip netns add` needs root.")

        yield make


@pytest.fixture
def campaign(tmp_path):
    for line in ("new --rules attrition", "sample"):
        assert onemore.run(tmp_path / "c.onemore", line)["ok"]
    return tmp_path / "c.onemore"


@pytest.fixture
def house(machine):
    """A laptop, a phone on its Wi-Fi and a desktop on a cable. The decoys look the most homely."""
    laptop, phone, desktop = machine(), machine(), machine()
    laptop.ip(
        "link add virbr0 type bridge",
        "link add guest type veth peer name port",
        "link set port master virbr0 up",
        "link set guest up",
        "link add off0 type veth peer name unplugged",
        f"address add {DOWN}/24 dev off0",
    )
    laptop.up("virbr0", BRIDGE)
    laptop.up("unplugged", UNPLUGGED)
    laptop.cable("eth0", WIRED, desktop, "172.20.0.9")
    laptop.cable("wlan0", WIFI, phone, "10.20.0.9")
    laptop.await_carrier("virbr0")
    laptop.ip("route add default via 10.20.0.9")
    return laptop, phone, desktop


def test_phones_get_the_default_routes_address_and_the_others_work_too(house, campaign):
    laptop, phone, desktop = house
    with laptop.serving(campaign, "--lan", "--json") as printed:
        link = json.loads(printed)["join_url"]
        assert link.startswith(f"http://{WIFI}:7420/")
        assert laptop.packets_sent("wlan0") == 0
        assert "Who are you tonight?" in phone.get(link)
        assert laptop.packets_sent("wlan0") > 0
        assert "Who are you tonight?" in desktop.get(link.replace(WIFI, WIRED))
        assert phone.get(link, "Host=elsewhere.example:7420").startswith("403")


def test_the_other_addresses_are_listed_but_none_that_is_down(house, campaign):
    with house[0].serving(campaign, "--lan") as printed:
        assert re.findall(r"\d+\.\d+\.\d+\.\d+", printed) == ["127.0.0.1", WIFI, WIRED, BRIDGE]


def test_with_no_default_route_a_home_network_comes_first(machine, campaign):
    laptop, phone = machine(), machine()
    laptop.cable("eth0", WIRED, phone, "172.20.0.9")
    laptop.cable("wlan0", "192.168.4.5", phone, "192.168.4.9")
    with laptop.serving(campaign, "--lan", "--json") as printed:
        assert json.loads(printed)["join_url"].startswith("http://192.168.4.5:7420/")


def test_an_address_or_a_name_can_be_chosen(house, campaign):
    laptop, phone, _ = house
    with laptop.serving(campaign, "--address", "Laptop.Example", "--json") as printed:
        link = json.loads(printed)["join_url"]
        assert link.startswith("http://laptop.example:7420/")
        page = phone.get(link.replace("laptop.example", WIFI), "Host=laptop.example:7420")
        assert "Who are you tonight?" in page
    with laptop.serving(campaign, "--lan", "--address", WIRED) as printed:
        assert re.findall(r"\d+\.\d+\.\d+\.\d+", printed) == ["127.0.0.1", WIRED, WIFI, BRIDGE]


def test_without_lan_no_phone_gets_in(house, campaign):
    laptop, phone, _ = house
    with laptop.serving(campaign, "--json") as printed:
        link = json.loads(printed)["join_url"]
        assert "Who are you tonight?" in laptop.get(link)
        assert "ConnectError" in phone.get(link.replace("127.0.0.1", WIFI))


def test_behind_a_proxy_the_links_follow_its_url(machine, campaign):
    laptop = machine()
    with laptop.serving(campaign, "--url", "https://Table.Example/") as printed:
        assert "https://table.example is passed on to http://127.0.0.1:7420" in printed
        path = re.search(r"https://table\.example(/join/\S+)", printed)[1]
        assert laptop.get(f"http://127.0.0.1:7420{path}", "Host=table.example").startswith("200")
    with laptop.serving(campaign, "--url", "table.example") as printed:
        assert "isn't an address for the table" in printed


def test_a_machine_on_no_network_says_so(machine, campaign):
    laptop = machine()
    laptop.cable("eth0", "169.254.3.3", machine(), "169.254.3.4")
    with laptop.serving(campaign, "--lan") as printed:
        assert "on no network" in printed


@pytest.mark.parametrize(
    "word",
    ["", "0.0.0.0", "192.168.1", "192.168.1.300", "10.0.0.5:80", "http://a", "::1", "a b", "a\n"],
)
def test_what_is_no_address_is_refused(word):
    with pytest.raises(Malformed, match="IPv4 address or a name"):
        order_from(["serve", "--address", word])
