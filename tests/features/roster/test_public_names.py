from datetime import date

import pytest
from sqlalchemy import select

from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db, transaction
from rookready.core.accounts.models import Account
from rookready.core.clubs.actions import Actor
from rookready.core.events.models import Event
from rookready.core.identity.erasing import erase_guardian, erase_member
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.core.identity.own_data import own_data
from rookready.core.members.age_groups import is_child
from rookready.core.members.links import add_guardian, link_account, remove_guardian
from rookready.core.members.public.choices import (
    agree_to_public_rating,
    choose_name,
    mark_adults,
    rating_consents_of,
    withdraw_rating_consent,
)
from rookready.core.members.public.models import NameChoice, NameForm, RatingConsent, Voice
from rookready.core.members.public_names import members_with_public_rating, public_name_of, public_names
from rookready.core.members.service import edit_member
from rookready.features.joining.consents import withdraw_consent
from rookready.sdk import Refusal
from tests.support.hall import Hall
from tests.support.visitor import Visitor


def someone(kit, name):
    account = Account(email=f"{name.lower()}@example.org", name=name, password_hash="")
    with transaction():
        db.session.add(account)
    return account, Actor(kit.club, name, account.id)


def aged(kit, years):
    return date(kit.club.today().year - years, 1, 1)


def child_and_guardian(kit):
    child = kit.member("Kim Lovelace", birth_date=aged(kit, 12))
    account, guardian = someone(kit, "Pat")
    add_guardian(kit.actor, child, account)
    return child, account, guardian


def shown(kit, member):
    return public_name_of(member).text, member.id in members_with_public_rating(kit.club)


def test_a_child_can_only_be_more_private_until_they_grow_up(kit):
    child, _, guardian = child_and_guardian(kit)
    account, own = someone(kit, "Kim")
    link_account(kit.actor, child, account)
    for actor, voice in ((own, Voice.MEMBER), (kit.actor, Voice.ADMIN)):
        with pytest.raises(Refusal, match="Only a guardian"):
            choose_name(actor, child, voice, NameForm.FULL)
        with pytest.raises(Refusal, match="Only an adult"):
            agree_to_public_rating(actor, child)
    choose_name(guardian, child, Voice.GUARDIAN, NameForm.FULL)
    agree_to_public_rating(guardian, child)
    assert shown(kit, child) == ("Kim Lovelace", True)
    choose_name(own, child, Voice.MEMBER, NameForm.HIDDEN)
    assert shown(kit, child) == ("", False)
    choose_name(own, child, Voice.MEMBER, None)
    choose_name(guardian, child, Voice.GUARDIAN, NameForm.INITIAL)

    edit_member(kit.actor, child, birth_date=aged(kit, 18))
    assert shown(kit, child) == ("Kim L.", False)
    with pytest.raises(Refusal, match="can't choose"):
        choose_name(guardian, child, Voice.GUARDIAN, NameForm.FULL)
    choose_name(own, child, Voice.MEMBER, NameForm.FULL)
    agree_to_public_rating(own, child)
    assert shown(kit, child) == ("Kim Lovelace", True)
    withdraw_consent(own, child)
    assert shown(kit, child) == ("Kim Lovelace", False)


def test_marking_adults_leaves_children_and_choices_alone(kit):
    child, _, _ = child_and_guardian(kit)
    with_parent = kit.member("Lou Small", parent_name="Max Small")
    shy, plain = kit.member("Sue Shy"), kit.member("Al Plain")
    account, own = someone(kit, "Sue")
    link_account(kit.actor, shy, account)
    choose_name(own, shy, Voice.MEMBER, NameForm.INITIAL)
    ids = [child.id, with_parent.id, shy.id, plain.id]
    assert [mark_adults(kit.actor, ids), mark_adults(kit.actor, ids)] == [1, 0]
    assert list(public_names(kit.club, ids).values()) == ["Kim L.", "Lou S.", "Sue S.", "Al Plain"]
    edit_member(kit.actor, plain, birth_date=aged(kit, 10))
    assert (public_name_of(plain).text, is_child(plain, kit.club.today())) == ("Al P.", True)


@pytest.mark.every_case
@pytest.mark.parametrize("is_erased", [False, True])
def test_what_a_guardian_made_public_ends_with_them(kit, is_erased):
    child, account, guardian = child_and_guardian(kit)
    choose_name(guardian, child, Voice.GUARDIAN, NameForm.FULL)
    agree_to_public_rating(guardian, child)
    if is_erased:
        erase_guardian(kit.actor, account)
    else:
        remove_guardian(kit.actor, child, account)
        add_guardian(kit.actor, child, account)
    assert shown(kit, child) == ("Kim L.", False)
    assert [bool(consent.withdrawn_at) for consent in rating_consents_of(child)] == [True]


def test_the_stricter_wins_a_merge_and_undoing_gives_each_their_own(kit):
    kept, account, guardian = child_and_guardian(kit)
    duplicate = kit.member("Kimi Lovelace")
    add_guardian(kit.actor, duplicate, account)
    choose_name(guardian, duplicate, Voice.GUARDIAN, NameForm.INITIAL)
    agree_to_public_rating(guardian, duplicate)
    withdraw_rating_consent(guardian, duplicate)
    choose_name(guardian, kept, Voice.GUARDIAN, NameForm.FULL)
    agree_to_public_rating(guardian, kept)
    merge = merge_members(kit.actor, kept, duplicate)
    assert shown(kit, kept) == ("Kim L.", False)
    duplicate = undo_merge(kit.actor, merge)
    assert [shown(kit, kept), shown(kit, duplicate)] == [("Kim Lovelace", True), ("Kimi L.", False)]

    merge = merge_members(kit.actor, kept, duplicate)
    choose_name(guardian, kept, Voice.GUARDIAN, NameForm.HIDDEN)
    duplicate = undo_merge(kit.actor, merge)
    assert [shown(kit, kept), shown(kit, duplicate)] == [("", False), ("", False)]


def test_choices_are_logged_exported_and_erased(kit):
    child, _, guardian = child_and_guardian(kit)
    for _ in range(2):
        choose_name(guardian, child, Voice.GUARDIAN, NameForm.FULL)
        agree_to_public_rating(guardian, child)
    assert len([line for line in kit.log() if "public" in str(line)]) == 2
    sheets = {sheet.title: list(sheet.rows) for sheet in own_data(kit.actor, OPERATOR, child)}
    today = kit.club.today()
    assert sheets["Public name"] == [("full", "guardian", today)]
    assert sheets["Public rating"] == [(today, "guardian", "Pat", None, None)]
    erase_member(kit.actor, child)
    assert [db.session.scalars(select(model)).all() for model in (NameChoice, RatingConsent)] == [[], []]
    assert public_names(kit.club, [child.id]) == {child.id: "Player 1"}


def test_hidden_players_are_numbered_differently_in_each_table(kit):
    guests = dict.fromkeys(range(-12, 0), "?")
    one, again, other = (public_names(kit.club, [], guests, table=table) for table in "aab")
    assert set(one.values()) == {f"Player {number}" for number in range(1, 13)}
    assert one == again != other


def test_a_changed_name_shows_at_once_and_its_place_tells_nothing(app, kit):
    first = kit.member("Abe Abbot")
    hall = Hall.tournament(kit, ["Abe Abbot", "Ben Birch", "Zed Zane"])
    hall.pair()
    hall.finish("1/2-1/2")
    admin, phone = kit.signed_in("admin"), Visitor(app)
    assert "In public" not in admin.get(f"members/{first.id}").words
    admin.post(f"{hall.url}/public-link")
    assert "In public" in admin.get(f"members/{first.id}").words
    link = f"/live/{kit.all(Event)[0].public_token}"

    def polled():
        return phone.get(link, htmx=True).texts(".standings tbody th")

    assert polled() == ["Zed Z.", "Abe A.", "Ben B."]  # Zed had the bye
    admin.post(f"members/{first.id}/public", {"form": "hidden"})
    assert polled() == ["Zed Z.", "Ben B.", "Player 1"]
    ticked = [box["value"] for box in admin.get("members/public-names?tick=all").soup.select("[checked]")]
    admin.post("members/public-names", {"member": [*ticked, first.id]})
    assert polled() == ["Zed Zane", "Ben Birch", "Player 1"]
    assert admin.get(f"{hall.url}/share").texts("#public-names td") == ["Player 1", "Ben Birch", "Zed Zane"]


def test_a_guardian_chooses_and_agrees_on_the_page(kit):
    child = kit.member("Kim Lovelace", birth_date=aged(kit, 12))
    guardian, url = kit.signed_in("guardian", "Kim Lovelace"), f"members/{child.id}/public"
    assert "No preference (the default is Kim L.)" in guardian.get(url).words
    guardian.post(url, {"form": "full"})
    assert "Choose what the public sees" in guardian.get(f"members/{child.id}").words
    guardian.post(f"{url}/rating")
    assert shown(kit, child) == ("Kim Lovelace", True)
    choose_name(kit.actor, child, Voice.ADMIN, NameForm.INITIAL)
    assert (
        "more private one still applies" in guardian.post(url, {"form": "full"}, follow_redirects=True).words
    )
    guardian.post(f"{url}/rating/withdraw")
    assert shown(kit, child) == ("Kim L.", False)


def test_a_choice_that_is_not_offered_changes_nothing(kit):
    child = kit.member("Kim Lovelace", birth_date=aged(kit, 12))
    admin = kit.signed_in("admin")
    for value in ("full", "<b>", ""):
        assert admin.post(f"members/{child.id}/public", {"form": value}).status_code == 422
    page = admin.post("members/public-names", {"member": ["<b>", "9" * 30]}, follow_redirects=True)
    assert "Tick the members who are adults first." in page.words
    assert public_name_of(child).choices == {}
