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


def test_the_rooms_network_comes_before_virtual_ones(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "en1": "169.254.1.1", "en0": "10.0.0.5", "wl0": "192.168.1.9"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.9", "10.0.0.5", "172.17.0.1"]
