"""What a phone needs to put a club on its home screen. There is no service worker, so no page is kept."""

from typing import Any

from flask import url_for

from rookready.core.clubs.models import Club

_ICONS = (
    ("icon-192.png", 192, "any"),
    ("icon-512.png", 512, "any"),
    ("icon-maskable-512.png", 512, "maskable"),
)


def web_manifest(club: Club) -> dict[str, Any]:
    home = url_for("home.club")
    return {
        "id": home,
        "name": club.name,
        # Once a sign-in has run out, this leads to signing in and not to the public site.
        "start_url": url_for("home.club", member=1),
        # Signing in is outside the club's own addresses.
        "scope": url_for("home.start"),
        # It keeps the browser's back button and menu, which printing and downloads need.
        "display": "minimal-ui",
        "background_color": "#f6f2ea",
        "theme_color": "#fffdf9",
        "icons": [
            {
                "src": url_for("static", filename=f"icons/{name}"),
                "type": "image/png",
                "sizes": f"{size}x{size}",
                "purpose": purpose,
            }
            for name, size, purpose in _ICONS
        ],
    }
