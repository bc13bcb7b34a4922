"""The addresses that a server answers to, and gives to friends."""

from ipaddress import ip_address
from types import SimpleNamespace

from wordsworth.web.addresses import Site


def test_the_addresses_of_a_server_for_a_home_network(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.5"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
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
