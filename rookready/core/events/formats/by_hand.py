"""A section in which the director sets every board."""

from rookready.base.terms import Term
from rookready.core.clubs.models import Club
from rookready.core.events.formats.rules import PAIR_BY_HAND, PairingRules, register
from rookready.core.events.models import Kind, Round
from rookready.core.events.seating import Seating
from rookready.core.events.strengths import Strengths
from rookready.sdk import Refusal, gettext, lazy_gettext


class ByHand(PairingRules):
    key = "by hand"
    title = Term("format.by_hand", lazy_gettext("Paired by hand"))
    description = lazy_gettext("By hand")
    position = 100
    kinds = (Kind.NIGHT, Kind.TOURNAMENT)
    trf_type = "Paired by hand"

    pairs_automatically = False

    def pair(self, club: Club, round_: Round, strengths: Strengths) -> list[Seating]:
        raise Refusal(gettext("This section is paired by hand."), PAIR_BY_HAND)


BY_HAND = register(ByHand())
