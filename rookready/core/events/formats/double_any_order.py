"""A double all-play-all without rounds: each two players meet once with each colour, on days that they pick."""

from rookready.base.terms import Term
from rookready.core.events.formats.any_order import AnyOrder
from rookready.core.events.formats.rules import register
from rookready.sdk import lazy_gettext


class DoubleAnyOrder(AnyOrder):
    key = "double any order"
    title = Term("format.double_any_order", lazy_gettext("Double all-play-all in any order"))
    description = lazy_gettext("Double all-play-all in any order: everyone twice")
    position = 60
    trf_type = "Double round robin"

    cycles = 2
    trf_code = "BERGER_DOUBLEROUNDROBIN"


DOUBLE_ANY_ORDER = register(DoubleAnyOrder())
