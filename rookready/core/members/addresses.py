"""A child's parents' addresses. They are one text, so that files, the log and merges take them as one detail."""

import re
from collections.abc import Iterable

MAX_ADDRESSES_LENGTH = 254


def split_addresses(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def join_addresses(addresses: Iterable[str]) -> str:
    """Each address once, whatever its letter case."""
    distinct: dict[str, str] = {}
    for address in addresses:
        distinct.setdefault(address.lower(), address)
    return ", ".join(distinct.values())


def without_addresses(text: str, unwanted: Iterable[str]) -> str:
    keys = {address.lower() for address in unwanted}
    return join_addresses(address for address in split_addresses(text) if address.lower() not in keys)
