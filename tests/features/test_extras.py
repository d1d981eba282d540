"""Extras are out of sight until an admin turns them on."""

from rookready.core.clubs.extras import EXTRAS

PAGES = {
    "calendar": "calendar",
    "casual_games": "casual",
    "register": "register",
    "joining": "members/applications",
    "notices": "notices",
    "public_site": "settings/public-site",
}


def test_each_extra_is_found_only_while_it_is_on_and_a_second_click_logs_nothing(kit):
    admin = kit.signed_in("admin")

    def found():
        return [key for key, path in PAGES.items() if admin.get(path).status_code != 404]

    assert (found(), PAGES.keys()) == ([], EXTRAS.keys())
    logged = len(kit.log())
    for key in EXTRAS:
        for _twice in range(2):
            admin.post(f"settings/extras/{key}/on")
        assert found() == [key]
        admin.post(f"settings/extras/{key}/off")
    assert (found(), len(kit.log()) - logged) == ([], 2 * len(EXTRAS))
