"""A club that wants only Elo sees nothing of the rest, except where an admin turns it on."""

import re

import pytest

from rookready.core.clubs.extras import EXTRAS, switch_extra
from rookready.core.plugins.registry import installed_plugins

OF_THE_REST = re.compile(
    r"calendar|casual|register|attendance|joining|notices|public|consent|competition|keizer|ladder"
    r"|glicko|kliwe|whole history|federation|FIDE|headline",
    re.IGNORECASE,
)


def traces(visitor, member):
    paths = ["", "ratings", "members", "events", "season", f"members/{member.id}"]
    paths.append(f"members/{member.id}/history/elo")
    pages = {path: visitor.get(path) for path in paths}
    assert {page.status_code for page in pages.values()} == {200}
    return {(path, word) for path, page in pages.items() for word in OF_THE_REST.findall(page.words)}


@pytest.mark.slow
def test_the_everyday_pages_name_nothing_that_is_off(elo_kit):
    elo_kit.event(elo_kit.club.today(), ("Ann Young", "Bo Oz", "1-0"))
    ann = elo_kit.member("Ann Young")
    visitors = [elo_kit.signed_in(role) for role in ("admin", "coach")]
    visitors += [elo_kit.signed_in(role, "Ann Young") for role in ("member", "guardian")]
    assert [traces(visitor, ann) for visitor in visitors] == [set()] * 4

    for extra in EXTRAS.values():
        switch_extra(elo_kit.actor, extra, on=True)
    for name in installed_plugins():
        elo_kit.enable(name)
    assert {"Glicko", "Attendance", "Casual"} <= {word for _, word in traces(visitors[0], ann)}


def test_the_menus_are_short_and_a_member_finds_tokens_under_their_account(elo_kit):
    member = elo_kit.signed_in("member")
    home = member.get("")
    assert home.texts(".main-nav a") == ["Home", "Ratings", "Members", "Events"]
    assert home.texts(".masthead .menu a") == ["My profile", "My clubs", "My account", "About"]
    [tokens] = member.get("/account/devices").select("main a[href^='/clubs/']")
    assert member.get(tokens.get("href")).texts("h1") == ["API tokens"]


def test_settings_offer_the_rest_by_kind_and_lead_to_none_of_its_pages(elo_kit):
    admin = elo_kit.signed_in("admin")
    extras, plugins = admin.get("settings/extras"), admin.get("settings/plugins")
    assert (set(extras.texts(".row .tag")), extras.texts(".row a")) == ({"Off"}, [])
    assert plugins.texts("main h2") == ["Competitions", "Other plugins"]
    assert (plugins.texts(".tag.good"), set(plugins.texts(".row a"))) == ([], {"Settings"})


def test_private_ratings_open_on_the_table_and_keep_the_day_below_it(elo_kit):
    elo_kit.event("2025-01-07", ("Ann", "Bo", "1-0"))
    page = elo_kit.signed_in("member", "Ann").get("ratings?system=elo&as_of=2025-02-01")
    table, *fields = page.select("main table, main .filters input")
    assert table.tag == "table"
    assert {field.get("name"): field.get("value") for field in fields} == {
        "system": "elo",
        "as_of": "2025-02-01",
    }
