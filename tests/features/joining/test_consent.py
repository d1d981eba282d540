from rookready.core.clubs.extras import JOINING, switch_extra
from rookready.core.identity.merging import merge_members, undo_merge
from rookready.features.joining import set_up
from rookready.features.joining.consents import withdraw_consent
from rookready.features.joining.models import Consent
from tests.support.joining import CONSENT, OWN_PASSWORD, review_url, send
from tests.support.visitor import Visitor


def test_consent_is_private_can_be_withdrawn_and_follows_a_merge(app, kit, link, admin):
    parent = Visitor(app, kit.url)
    send(parent, link)
    admin.submit(review_url(kit))
    parent.sign_in("maud@example.org", OWN_PASSWORD)
    set_up.save_form(kit.actor, "", "New words", {})
    switch_extra(kit.actor, JOINING, on=False)
    zelda, member = kit.member("Zelda Quillfeather"), kit.signed_in("member")
    profile = f"members/{zelda.id}"
    assert ["Consent Given on" in each.get(profile).words for each in (parent, admin, member)] == [
        True,
        True,
        False,
    ]
    assert "Photos <b>stay</b> in the club. Given by Maud" in parent.get(f"{profile}/consent").words

    parent.post(f"{profile}/consent/withdraw")
    assert "Consent withdrawn Zelda Quillfeather" in admin.get("").words
    assert "Consent withdrawn" not in member.get("").words
    admin.post(f"{profile}/consent/noted")
    assert "Consent withdrawn" not in admin.get("").words
    assert "Consent Withdrawn on" in admin.get(profile).words
    for _ in range(2):
        parent.post(f"{profile}/consent/{kit.all(Consent)[0].id}/again")
    today = kit.club.today()
    assert parent.get(f"{profile}/data.xlsx").sheets["Consent"][1:] == [
        [today, "guardian", "", CONSENT],
        [today, "guardian", today, CONSENT],
    ]

    holders = [consent.member_id for consent in kit.all(Consent)]
    kept = kit.member("Zelda Q")
    merge = merge_members(kit.actor, kept, zelda)
    assert [consent.member_id for consent in kit.all(Consent)] == [kept.id, holders[1], kept.id]
    undo_merge(kit.actor, merge)
    assert [consent.member_id for consent in kit.all(Consent)] == holders


def test_a_withdrawal_outlasts_a_merge_with_older_consent(app, kit, link, admin):
    parent = Visitor(app, kit.url)
    send(parent, link)
    admin.submit(review_url(kit))
    kept, duplicate = kit.member("Zelda Quillfeather"), kit.member("Tobias Quillfeather")
    withdraw_consent(kit.actor, duplicate)
    merge_members(kit.actor, kept, duplicate)
    parent.sign_in("maud@example.org", OWN_PASSWORD)
    profile = f"members/{kept.id}"
    assert "Consent Withdrawn on" in admin.get(profile).words
    assert "covers this too" in parent.get(f"{profile}/consent").words
    parent.post(f"{profile}/consent/{kit.all(Consent)[1].id}/again")
    assert "Consent Given on" in admin.get(profile).words
