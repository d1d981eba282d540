"""This computer's addresses, and who can open a link. Nothing here sends a packet or looks a name up."""

import ipaddress
import socket
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from flask import current_app

#: Parts of the names of adapters that lead to containers, virtual machines and VPNs, where no phone is.
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "virtual",
    "vbox",
    "vmnet",
    "tun",
    "tailscale",
)


class OwnAddress(NamedTuple):
    host: str
    adapter: str


class Reach(Enum):
    """Who can open a link."""

    #: The link is only a path, since the server doesn't know its address.
    UNKNOWN = auto()
    THIS_COMPUTER = auto()
    #: Devices on the network that the owner has opened the server to.
    HALL = auto()
    #: The link has the address for phones, which the computer has lost since.
    NOBODY = auto()
    ANYONE = auto()


def own_addresses(version: int = 4) -> list[OwnAddress]:
    """The addresses that another device might reach, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == version and not address.is_loopback and not address.is_link_local:
                found.append(OwnAddress(str(address), adapter.nice_name))
    return sorted(found, key=_is_virtual)


def _is_virtual(address: OwnAddress) -> bool:
    return any(part in address.adapter.lower() for part in _VIRTUAL_ADAPTERS)


def is_own_address(host: str) -> bool:
    try:
        with socket.socket() as probe:
            probe.bind((host, 0))
    except OSError:
        return False
    return True


def is_this_computer(host: str) -> bool:
    """Whether the host means, on any device, that device itself."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def reach_of(link: str) -> Reach:
    host = urlsplit(link).hostname
    if not host:
        return Reach.UNKNOWN
    if host == current_app.config["PHONES_HOST"]:
        return Reach.HALL if is_own_address(host) else Reach.NOBODY
    return Reach.THIS_COMPUTER if is_this_computer(host) else Reach.ANYONE
