"""The addresses at which this server can be reached."""

import re
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vethernet", "utun", "tun", "tailscale")


def lan_addresses() -> list[str]:
    """This computer's own, the likeliest to be the room's network first. Nothing is contacted to find them."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def lan_hosts() -> list[str]:
    name = socket.gethostname().lower()
    return [*lan_addresses(), name, f"{name.removesuffix('.local')}.local"]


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
