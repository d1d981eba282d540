"""Members who have agreed to a public rating."""

from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.members.public.choices import agree_to_public_rating


def open_ratings(kit, are_open=True):
    with club_transaction(kit.club):
        kit.club.ratings_are_open = are_open


def agree(kit, name):
    """Their guardian agrees, and is returned."""
    kit.signed_in("guardian", name)
    member = kit.member(name)
    guardian = Actor(kit.club, "A parent", member.guardians[0].id)
    agree_to_public_rating(guardian, member)
    return guardian
