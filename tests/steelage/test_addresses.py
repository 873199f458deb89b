import socket

import ifaddr
import pytest

from steelage.addresses import lan_addresses, public_origin


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        (" HTTPS://Table.Example/ ", "https://table.example"),
        ("https://table.example:443", "https://table.example"),
        ("https://table.example:", "https://table.example"),
        ("http://table.example:443", "http://table.example:443"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("http://[2001:db8::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_a_public_url_becomes_the_origin_that_a_browser_sends(url, origin):
    assert public_origin(url) == origin


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("table.example", "needs a scheme"),
        ("https://table.example/game", "more than a host"),
        ("https://me:secret@table.example", "more than a host"),
        ("https://my_table.example", "can't be served"),
        ("https://table.example:port", "Port"),
    ],
)
def test_a_public_url_that_could_not_work_is_refused(url, why):
    with pytest.raises(ValueError, match=why):
        public_origin(url)


def on_a_computer(monkeypatch, name, *found):
    adapters = [ifaddr.Adapter("id", driver, [ifaddr.IP(ip, 24, connection)]) for driver, connection, ip in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: name)
    return lan_addresses()


def test_the_rooms_network_comes_before_virtual_ones(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en1": "169.254.1.1", "en0": "10.0.0.5", "wl0": "192.168.1.9"}
    addresses = on_a_computer(monkeypatch, "den", *[(name, name, address) for name, address in found.items()])
    assert addresses == ["192.168.1.9", "10.0.0.5", "172.17.0.1", "den.local"]


@pytest.mark.parametrize(
    "room",
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.5"),
        ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.178.20"),
    ],
)
@pytest.mark.parametrize(
    "virtual",
    [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)", "192.168.112.1"),
        ("Carte Ethernet virtuelle", "vEthernet (WSL)", "192.168.100.17"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "Ethernet 3", "192.168.13.1"),
        ("TAP-Windows Adapter V9", "Local Area Connection", "192.168.0.6"),
        ("A driver that we have never heard of", "Ethernet 4", "192.168.137.1"),
    ],
)
def test_on_windows_the_qr_code_carries_the_rooms_address(monkeypatch, room, virtual):
    assert on_a_computer(monkeypatch, "den", virtual, room)[0] == room[2]


@pytest.mark.parametrize(
    ("name", "offered"),
    [("DESKTOP-4K", ["desktop-4k.local"]), ("Den.local", ["den.local"]), ("den.home", ["den.local"]), ("my_pc", [])],
)
def test_the_computers_name_is_offered_if_it_can_be_served(monkeypatch, name, offered):
    assert on_a_computer(monkeypatch, name, ("en0", "en0", "10.0.0.5")) == ["10.0.0.5", *offered]
    assert on_a_computer(monkeypatch, name) == []
