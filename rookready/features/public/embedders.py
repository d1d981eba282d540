"""The addresses of the sites that may frame a table. They go into a header, so only plain origins pass."""

import re
from urllib.parse import urlsplit

from rookready.sdk import Refusal, gettext

MAX_EMBEDDERS = 10
_HOST = re.compile(r"localhost|[a-z0-9-]+(\.[a-z0-9-]+)+")
_USUAL_PORTS = {"http": 80, "https": 443}


def read_embedders(text: str) -> list[str]:
    """The origin of each address, once. An address may be any page of its site, with or without `https://`."""
    origins = []
    for address in text.split():
        origin = _origin_of(address.rstrip(","))
        if origin is None:
            message = gettext(
                "“%(address)s” isn't a site's address, such as https://example.org.", address=address[:60]
            )
            raise Refusal(message, "embedders")
        if origin not in origins:
            origins.append(origin)
    if len(origins) > MAX_EMBEDDERS:
        raise Refusal(gettext("You can name up to %(most)s sites.", most=MAX_EMBEDDERS), "embedders")
    return origins


def _origin_of(address: str) -> str | None:
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
        host = (parts.hostname or "").encode("idna").decode()
        port = parts.port
    except ValueError:
        return None
    if parts.scheme not in _USUAL_PORTS or parts.username is not None or not _HOST.fullmatch(host):
        return None
    if port in (None, _USUAL_PORTS[parts.scheme]):
        return f"{parts.scheme}://{host}"
    return f"{parts.scheme}://{host}:{port}"
