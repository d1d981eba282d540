from datetime import timedelta

from rookready.core.ratings.headline import choose_headline
from rookready.sdk import rounded
from tests.support.answers import parent_of


def ago(kit, days):
    return kit.club.today() - timedelta(days=days)


def test_home_and_the_history_open_on_the_list_last_played(kit):
    kit.enable("kliwe")
    kit.event(ago(kit, 20), *[("Ann", "Bo", "1-0")] * 4, clock="90+30")
    kit.event(ago(kit, 2), ("Ann", "Bo", "0-1"), clock="5+0")
    ann = kit.signed_in("member", "Ann")
    blitz = rounded(kit.ratings("kliwe", "blitz")["Ann"])
    assert (
        ann.get("")
        .texts(".headline-rating")[0]
        .startswith(f"Kliwe · Blitz −{1200 - blitz} in 90 days {blitz}")
    )
    assert ann.get("members/1/history").texts(".list-picker [aria-current] > span") == ["Blitz"]


def test_a_newcomer_sees_where_they_start(kit):
    kit.enable("kliwe")
    newcomer = kit.signed_in("member", "Ann")
    for path in ("", "members/1/history"):
        assert "1200 ±350" in newcomer.get(path).words


def test_the_headline_is_large_and_the_others_are_links(elo_kit):
    elo_kit.enable("kliwe")
    elo_kit.event(ago(elo_kit, 2), ("Ann", "Bo", "1-0"))
    choose_headline(elo_kit.actor, "kliwe")
    page = elo_kit.signed_in("coach", "Ann").get("")
    assert page.texts(".headline-rating strong") == ["Kliwe · Classical"]
    assert page.texts(".other-ratings a") == ["Club Elo 1220"]
    assert page.texts("thead th")[-1] == "Kliwe"


def test_a_correction_is_no_climb(elo_kit):
    elo_kit.event(ago(elo_kit, 20), ("Ann", "Bo", "1-0"), ("Cy", "Di", "1-0"))
    elo_kit.correct("Bo", 1800, ago(elo_kit, 3))
    elo_kit.correct("Cy", 1500, ago(elo_kit, 3))
    assert elo_kit.signed_in("coach").get("").texts("tbody tr") == ["Ann +20 1220", "Cy +20 1500"]


def test_a_family_shares_one_card(elo_kit):
    elo_kit.event(ago(elo_kit, 2), ("Ann", "Bo", "1-0"))
    page = parent_of(elo_kit, "Ann", "Cy").get("")
    assert page.texts("#family a") == [
        "Ann Club Elo · +20 in 90 days 1220",
        "Cy Club Elo · A starting rating. No rated games yet. 1200",
    ]
