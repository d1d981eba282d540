"""Proposing which member a player in a file of games is, from the surest sign down."""

from collections.abc import Sequence

from rookready.core.events.file_words import FIDE_TAG
from rookready.core.members.births import born_apart
from rookready.core.members.models import KnownName
from rookready.core.members.names import name_key
from rookready.features.transfer.choices import Answer
from rookready.features.transfer.importing.matches import Basis, Match
from rookready.features.transfer.importing.roster_index import RosterIndex
from rookready.features.transfer.reading.game_rows import Side
from rookready.sdk import gettext, ngettext


def propose(
    match: Match, side: Side, roster: RosterIndex, *, has_namesakes: bool, former_member_id: int | None
) -> None:
    """Settle the match if anything points to a member. Otherwise it stays a stranger's, with suggestions.

    `has_namesakes` says that the files have several people of this name. `former_member_id` is whom earlier
    imports gave the name's games to.
    """
    if side.is_outsider:
        match.settle(Basis.CERTAIN, Answer.GUEST, gettext("The file says that they are no member."))
        return
    for member in roster.alike(side.name):
        if side.tag and member.reference == side.tag:
            match.settle(Basis.CERTAIN, member.id)
            return

    named = roster.named(side.name)
    if side.uscf_id and (has_namesakes or len(named) > 1):
        named = [member for member in named if not _has_another_uscf_id(member.id, side, roster)]
    named_ids = [member.id for member in named]
    earlier = _earlier_answer(side, roster)
    holder_id = roster.uscf_id_holders.get(side.uscf_id) if side.uscf_id else None
    if holder_id and holder_id in named_ids:
        match.settle(Basis.CERTAIN, holder_id)
    elif holder_id and not (earlier and earlier.member_id):
        match.settle(Basis.OFFERED, holder_id, gettext("The same US Chess ID."), [holder_id, *named_ids])
    elif earlier and roster.still_holds(earlier):
        match.settle(
            Basis.REMEMBERED, earlier.member_id or Answer.GUEST, gettext("As answered before."), named_ids
        )
    elif earlier and earlier.member_id:
        candidates = list(dict.fromkeys([earlier.member_id, *named_ids]))
        match.ask(
            gettext("Another %(name)s has joined since this was last answered.", name=side.name), candidates
        )
    elif len(named) == 1 and not has_namesakes:
        if _has_another_uscf_id(named[0].id, side, roster):
            match.settle(Basis.OFFERED, named[0].id, gettext("The same name, but another US Chess ID."))
        elif name_key(named[0].name) == name_key(side.name):
            match.settle(Basis.CERTAIN, named[0].id)
        else:
            match.settle(Basis.OFFERED, named[0].id, gettext("The same name, spelled a little differently."))
    elif member_id := _by_birth_date(side, named_ids, roster):
        match.settle(Basis.OFFERED, member_id, gettext("The same name and birth date."), named_ids)
    elif member_id := _by_fide_id(side, named_ids, roster):
        match.settle(Basis.OFFERED, member_id, gettext("The same FIDE ID, and a name that fits."), named_ids)
    elif len(named) > 1:
        match.ask(
            ngettext(
                "%(num)s member is called %(name)s.",
                "%(num)s members are called %(name)s.",
                len(named),
                name=side.name,
            ),
            named_ids,
        )
    elif named:
        match.ask(gettext("More than one player in the files is called %(name)s.", name=side.name), named_ids)
    elif former_member_id:
        match.settle(Basis.OFFERED, former_member_id, gettext("This name's earlier games are theirs."))
    else:
        match.candidates = roster.similar.like(side.name)


def _has_another_uscf_id(member_id: int, side: Side, roster: RosterIndex) -> bool:
    return bool(side.uscf_id) and roster.uscf_ids.get(member_id, side.uscf_id) != side.uscf_id


def propose_for_seat(match: Match, side: Side, roster: RosterIndex) -> None:
    """An earlier answer for the name is only an offer here, since any line may be the other member's."""
    match.is_one_seat = True
    propose(match, Side(side.name), roster, has_namesakes=False, former_member_id=None)
    if match.basis is Basis.REMEMBERED and isinstance(match.proposed, int):
        match.basis = Basis.OFFERED


def _earlier_answer(side: Side, roster: RosterIndex) -> KnownName | None:
    by_fide_id = roster.earlier_answer(side.name, FIDE_TAG + side.fide_id) if side.fide_id else None
    as_written = roster.earlier_answer(side.written, side.tag) if side.written else None
    return by_fide_id or roster.earlier_answer(side.name, side.tag) or as_written


def _by_birth_date(side: Side, named_ids: Sequence[int], roster: RosterIndex) -> int | None:
    if side.born is None:
        return None
    births = {member_id: roster.members[member_id].born for member_id in named_ids}
    found = [member_id for member_id, born in births.items() if born == side.born]
    if not found:  # one of the two may have only the year
        found = [member_id for member_id, born in births.items() if born and not born_apart(born, side.born)]
    return found[0] if len(found) == 1 else None


def _by_fide_id(side: Side, named_ids: Sequence[int], roster: RosterIndex) -> int | None:
    """An ID counts only beside a name that fits: national numbers are often put where the FIDE ID goes."""
    if not side.fide_id:
        return None
    fitting_ids = named_ids or roster.similar.like(side.name)
    found = [member_id for member_id in fitting_ids if roster.fide_id(member_id) == side.fide_id]
    return found[0] if len(found) == 1 else None
