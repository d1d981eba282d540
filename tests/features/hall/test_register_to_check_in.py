"""A register that is taken before the night is started needn't be ticked a second time."""

from rookready.core.clubs.extras import REGISTER, switch_extra
from rookready.features.hall.register_taking import take_register


def test_those_ticked_in_the_register_are_checked_in_with_one_tap(kit):
    switch_extra(kit.actor, REGISTER, on=True)
    abe, kim, lee = (kit.member(name) for name in ("Abe", "Kim", "Lee"))
    today = kit.club.today()
    take_register(kit.actor, today, {abe: True, kim: True, lee: True})
    take_register(kit.actor, today, {abe: False})
    [section] = kit.event(today, complete=False).sections
    players = f"sections/{section.id}/players"

    assert "Ticked in the register" not in kit.signed_in("director").get(players).words

    admin = kit.signed_in("admin")
    [button] = admin.get(players).select("#check-in-register")
    admin.post(f"{players}/all", {"all": button.get("value")})
    assert {entry.member for entry in section.entries} == {kim, lee}
    assert not admin.get(players).select("#check-in-register")
