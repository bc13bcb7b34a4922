"""The addresses that a server answers to, and gives to friends."""

import subprocess
import sys
from ipaddress import ip_address

import pytest

from wordsworth.web.addresses import Site

# In a network of its own, which reaches nothing: a virtual machine's adapter, and the real one.
ADAPTERS = """
ip link add name virtual type veth peer name real
ip address add 192.168.56.1/24 dev virtual
ip address add 10.1.2.3/24 dev real
ip link set dev virtual up
ip link set dev real up
"""
ASK = "from wordsworth.web.addresses import _home_address; print(_home_address())"


@pytest.mark.parametrize(
    ("setting_up", "address"),
    [
        (f"{ADAPTERS}ip route add default via 10.1.2.1", "10.1.2.3"),
        (f"{ADAPTERS}ip route add default via 192.168.56.9", "192.168.56.1"),
        (f"{ADAPTERS}ip address flush dev virtual", "10.1.2.3"),
        ("ip link set dev lo up", "None"),
    ],
    ids=["default route", "another default route", "no default route", "no network"],
)
def test_friends_are_given_the_address_of_the_default_route(setting_up, address):
    def in_own_network(script):
        command = f"unshare --map-root-user --net sh -ec '{script}'"
        return subprocess.run(command, shell=True, capture_output=True, text=True, check=False)

    if in_own_network(ADAPTERS).returncode:
        pytest.skip("this needs Linux's network namespaces, and iproute2")
    assert in_own_network(f'{setting_up}\n{sys.executable} -c "{ASK}"').stdout == f"{address}\n"


def test_the_addresses_of_a_server_for_a_home_network(monkeypatch):
    monkeypatch.setattr("wordsworth.web.addresses._home_address", lambda: "192.168.1.5")
    monkeypatch.setattr("socket.gethostname", lambda: "Den.home")
    everywhere = Site("0.0.0.0", ip_address("0.0.0.0"), 80)
    assert everywhere.own_url == "http://127.0.0.1:80/"
    assert everywhere.friends_url == "http://192.168.1.5:80/"
    assert all(map(everywhere.answers_to, ["192.168.1.5:80", "localhost", "den.local", "den.home"]))
    assert not any(map(everywhere.answers_to, ["other.test", "den.home.other.test", ""]))
    loopback = Site("::1", ip_address("::1"), 80)
    assert (loopback.own_url, loopback.friends_url) == ("http://[::1]:80/", None)
    assert [*map(loopback.answers_to, ["[::1]:80", "192.168.1.5", "den.local"])] == [
        True,
        False,
        False,
    ]
