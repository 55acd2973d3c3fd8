"""This computer's address on the local network."""

from contextlib import suppress
from ipaddress import IPv4Address
from typing import Final

import ifaddr

# Containers, virtual machines and VPNs, which no phone in the room can reach.
_VIRTUAL: Final = (
    "docker", "br-", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vboxnet", "bridge",
    "tun", "utun", "wg", "tailscale", "hyper-v", "virtualbox", "vmware",
)  # fmt: skip


def network_address() -> str:
    """Empty if there is none. Of several, the one that looks most like a home's."""
    found = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            if not adapter.nice_name.lower().startswith(_VIRTUAL):
                found += [IPv4Address(it.ip) for it in adapter.ips if it.is_IPv4]
    usable = [it for it in found if not (it.is_loopback or it.is_link_local)]
    usable.sort(key=lambda it: (not str(it).startswith("192.168."), not it.is_private))
    return str(usable[0]) if usable else ""
