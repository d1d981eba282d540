"""The demo club's public site."""

import io

from PIL import Image, ImageDraw

from rookready.core.clubs.actions import Actor
from rookready.features.public.logo import clean_logo
from rookready.features.public.models import Part
from rookready.features.public.service import SiteDetails, save_site, set_logo

_DESCRIPTION = """\
A friendly club for players of every age and strength. Come along to any club night: your first three are free.

We play rated games most weeks, with a championship and a ladder that run all season. \
Boards and clocks are provided, and someone will always give a newcomer a game.

**Juniors** have coaching before the adults start, and parents are welcome to stay.

**A year's membership**

- Adults: £40
- Juniors and students: £15
- A whole family: £60

Write to <secretary@example.org> with any question."""

_CROWN = [(150, 620), (90, 250), (270, 420), (400, 170), (530, 420), (710, 250), (650, 620)]
_GOLD = "#b9821c"


def add_public_site(admin: Actor) -> None:
    save_site(admin, SiteDetails(list(Part), _DESCRIPTION))
    set_logo(admin, clean_logo(_crown()))


def _crown() -> io.BytesIO:
    picture = Image.new("RGBA", (800, 800))
    draw = ImageDraw.Draw(picture)
    draw.polygon(_CROWN, _GOLD)
    for tip in _CROWN[1::2]:
        draw.circle(tip, 48, _GOLD)
    draw.rounded_rectangle((140, 650, 660, 710), 20, _GOLD)
    file = io.BytesIO()
    picture.save(file, "PNG")
    file.seek(0)
    return file
