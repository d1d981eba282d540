"""A double round robin: everyone plays everyone twice, once with each colour."""

from rookready.base.terms import Term
from rookready.core.events.formats.round_robin import RoundRobin
from rookready.core.events.formats.rules import register
from rookready.sdk import lazy_gettext


class DoubleRoundRobin(RoundRobin):
    key = "double round robin"
    title = Term("format.double_round_robin", lazy_gettext("Double round robin"))
    description = lazy_gettext("Double round robin: everyone twice")
    position = 40
    trf_type = "Double round robin"

    cycles = 2
    trf_code = "BERGER_DOUBLEROUNDROBIN"


DOUBLE_ROUND_ROBIN = register(DoubleRoundRobin())
