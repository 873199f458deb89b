"""The addresses at which this server can be reached."""

import re
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge\d|veth|virbr|lxcbr|lxdbr|podman|vmnet|vboxnet|utun|tun|tap|wg|zt|ppp)"
    r"|virtual|hyper-v|vmware|vpn|tailscale|wireguard|wintun|zerotier|hamachi|bluetooth",
    re.IGNORECASE,
)
"""The names of adapters that don't lead to the room."""


def _unlikeliness(adapter: ifaddr.Adapter, ip: ifaddr.IP) -> tuple[bool, bool, bool, str]:
    # On Windows the adapter has its driver's name, and the address has the connection's.
    is_virtual = any(_VIRTUAL.search(name) for name in (adapter.nice_name, ip.nice_name))
    # A computer is number 1 on the networks that it makes itself. In the room, that is the router.
    address = str(ip.ip)
    return is_virtual, address.endswith(".1"), not address.startswith("192.168."), address


def _local_name() -> str:
    """The name that this computer answers to by multicast DNS."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be the room's first, then its name. Nothing is contacted."""
    found = [
        _unlikeliness(adapter, ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    addresses, name = [address for *_, address in sorted(found)], _local_name()
    # Django turns away a name with any other character.
    is_usable = re.fullmatch(r"[a-z0-9-]+\.local", name) and name != "localhost.local"
    return [*addresses, name] if addresses and is_usable else addresses


def lan_hosts() -> list[str]:
    return [*lan_addresses(), socket.gethostname().lower(), _local_name()]


def public_origin(url: str) -> str:
    """The scheme, host and port of a public URL, as a browser would send them."""
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"{url!r} needs a scheme and a host, as in https://table.example.org")
    if parts.path.strip("/") or parts.query or "@" in parts.netloc:
        raise ValueError(f"{url!r} has more than a host. Steel Age must be served from the root of its address")
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    # Django turns away every request for any other kind of name.
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]*|\[[a-f0-9:.]+\]", host):
        raise ValueError(f"{url!r} has a host that can't be served. Use letters, digits, dots and hyphens")
    is_default_port = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if is_default_port else f":{parts.port}")
