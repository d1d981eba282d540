from datetime import date

import pytest

from rookready.base.database import db
from rookready.core.competitions.service import delete_competition
from rookready.core.custom_fields.models import CustomField
from rookready.core.custom_fields.service import FieldDetails, delete_field, save_field
from rookready.core.events.models import Event
from rookready.core.events.sections import add_round, add_section, delete_section
from rookready.core.events.service import delete_event, reopen_event
from rookready.core.identity.erasing import erase_member
from rookready.core.identity.merging import merge_members
from rookready.core.prizes.category_service import CategoryDetails, delete_category, save_category
from rookready.core.prizes.lists import prize_list_of
from rookready.core.prizes.models import Basis, Category, Prize, PrizeList
from rookready.core.prizes.service import PrizeDetails, PrizeRules, add_prizes, set_prize_rules
from rookready.sdk import Refusal
from tests.support.built_once import built_once
from tests.support.competitions import competition
from tests.support.prizes import junior_cup, winners


@built_once
def cup(kit):
    junior_cup(kit)


@pytest.fixture
def event(cup):
    return cup.all(Event)[0]


@pytest.fixture
def under_10(cup):
    return cup.all(Category)[0]


def test_one_tap_gives_first_and_second_in_every_section_and_they_follow_the_results(cup, event):
    director = cup.signed_in("director")
    for _ in range(2):
        page = director.post(f"events/{event.id}/prizes/top/2", follow_redirects=True)
    assert page.texts(".awards li") == [
        "1 1st place Ada Score 3",
        "2 2nd place Bo Score 2",
        "1 1st place and 2nd place Eli Fay They share these prizes, since they are level. Score 1½",
    ]
    assert "Prize winners" in cup.signed_in("member").get(f"events/{event.id}").texts("#winners a")

    cup.change_result(event.sections[1].games[0], "0-1")
    assert winners(cup, event) == ["Ada", "Fay", "Bo", "Eli"]


def test_with_one_prize_each_the_lesser_prize_passes_down(cup, event, under_10):
    major = event.sections[0]
    prizes = [PrizeDetails(1, None, major), PrizeDetails(1, under_10, major), PrizeDetails(3, None, major)]
    add_prizes(cup.actor, event, *prizes)
    assert winners(cup, event) == ["Ada", "Cy", "Dee"]
    page = cup.signed_in("member").get(f"events/{event.id}/prizes")
    assert "1st place, Under 10 Cy Ada has a more valuable prize." in page.words
    assert "Not placed in Under 10, for want of a birth date: Dee, Gil (guest)." in page.words

    set_prize_rules(cup.actor, event, PrizeRules(one_prize_each=False))
    assert winners(cup, event) == ["Ada", "Ada", "Cy"]


def test_across_sections_only_points_count_and_a_shared_place_covers_the_next(cup, event):
    add_prizes(cup.actor, event, *(PrizeDetails(place, across_sections=True) for place in (2, 3, 4, 5, 9)))
    assert winners(cup, event) == ["Bo", "Eli Fay", "Eli Fay", "Cy", ""]


def test_a_playoff_decides_the_first_two_places(cup, event):
    reopen_event(cup.actor, event)
    for seed, name in enumerate(("Ada", "Bo"), 1):
        cup.entry(event.sections[0], name).playoff_seed = seed
    db.session.commit()
    cup.game(add_round(cup.actor, event.sections[0], is_knockout=True), "Ada", "Bo", "0-1")
    add_prizes(cup.actor, event, *(PrizeDetails(place, None, event.sections[0]) for place in (1, 2, 3)))
    assert winners(cup, event) == ["Bo", "Ada", "Cy"]


def test_a_list_is_added_to_reordered_edited_and_copied(cup, event, under_10):
    director = cup.signed_in("director")
    url = f"events/{event.id}/prizes/list"
    assert "Give 3 or more" in director.submit(url, place="3", last_place="2").error_beside("last_place")
    director.submit(url, last_place="2", reward="<b>Medal</b>")
    assert "already has" in director.submit(url, place="2").error_beside("place")
    director.submit(url, place="1", category=under_10.id, section="across")
    first, second, junior = (prize.id for prize in cup.all(Prize))
    for _ in range(2):
        director.post(f"prizes/{junior}/move", {"rank": "2"})
    assert "already has" in director.submit(f"prizes/{second}", place="1").error_beside("place")
    assert director.submit(f"prizes/{second}", place="3", reward="").texts(".prize-list .what") == [
        "1st place In each section <b>Medal</b>",
        "1st place, Under 10 Across all sections",
        "3rd place In each section",
    ]
    director.post(f"prizes/{first}/delete")
    assert cup.log()[0].summary.startswith("Changed the prizes of Junior Cup")

    later = cup.event("2025-04-01", complete=False)
    source = {"source": prize_list_of(event).id}
    page = director.post(f"events/{later.id}/prizes/copy", source, follow_redirects=True)
    assert page.texts(".prize-list .what") == ["1st place, Under 10", "3rd place"]


def test_a_team_scores_its_best_few_until_its_field_is_private_or_gone(cup, event):
    school = cup.all(CustomField)[0]
    director = cup.signed_in("director")
    page = director.submit(f"events/{event.id}/prizes/rules", team_field=school.id, team_size="2")
    assert page.texts("#teams li") == [
        "1 1st Hill Ada 3, Eli 1½ Not counted: Dee 0 Score 4½",
        "2 2nd Vale Bo 2, Cy 1 Score 3",
    ]
    assert "In no team: Fay and Gil (guest)." in page.words

    save_field(cup.actor, school, FieldDetails("School"))
    for page in ("prizes", "certificates"):
        assert "Hill" not in director.get(f"events/{event.id}/{page}").text
    delete_field(cup.actor, school)
    assert "No prizes yet" in director.get(f"events/{event.id}/prizes").words


def test_everyone_gets_one_certificate_that_says_only_what_is_true(cup, event, under_10):
    prizes = [PrizeDetails(1), PrizeDetails(2), PrizeDetails(1, under_10)]
    add_prizes(cup.actor, event, *prizes)
    set_prize_rules(cup.actor, event, PrizeRules(team_field=cup.all(CustomField)[0], team_size=2))
    director = cup.signed_in("director")

    def batch(only=""):
        page = director.get(f"events/{event.id}/certificates?only={only}")
        return dict(zip(page.texts(".certificate-name"), page.texts(".certificate-honours"), strict=True))

    assert batch() == {
        "Ada": "1st place, Major Winning team: Hill",
        "Bo": "2nd place, Major",
        "Cy": "1st prize, Under 10, Major",
        "Dee": "Well played!",
        "Eli": "Joint 1st place, Minor Winning team: Hill",
        "Fay": "Joint 1st place, Minor",
        "Gil": "Well played!",
    }
    assert list(batch("winners")) == ["Ada", "Bo", "Cy", "Eli", "Fay"]
    assert list(batch("others")) == ["Dee", "Gil"]

    erase_member(cup.actor, cup.member("Ada"))
    merge_members(cup.actor, cup.member("Bodil"), cup.member("Bo"))
    # Ada's school was erased with her, which leaves Hill a score short.
    assert batch("winners")["Bodil"] == "2nd place, Major Winning team: Vale"
    assert len(batch()) == 6
    assert "Ada" not in director.get(f"events/{event.id}/prizes").words


def test_standings_are_narrowed_only_for_those_who_may_know_the_category(cup, event, under_10):
    private = save_category(cup.actor, None, CategoryDetails("Seniors", Basis.AGE, at_least=10))
    member, coach = cup.signed_in("member"), cup.signed_in("coach")
    page = member.get(f"events/{event.id}/categories/{under_10.id}")
    assert page.texts(".standings tbody tr") == ["1 Ada 3 /3", "2 Cy 1 /3", "1 Fay 1½ /2"]
    assert "for want of a birth date: Dee, Gil." in page.words
    assert member.get(f"events/{event.id}").texts(".category-switch a") == ["Everyone", "Under 10"]

    url = f"events/{event.id}/categories/{private.id}?section={event.sections[0].id}"
    assert member.get(url).status_code == cup.signed_in("director").get(url).status_code == 404
    assert coach.get(url).texts(".standings tbody tr") == ["1 Bo 2 /3"]
    with pytest.raises(Refusal, match="whole club may see"):
        add_prizes(cup.actor, event, PrizeDetails(1, private))


def test_a_prize_is_withheld_once_its_category_has_become_private(cup, event):
    school = cup.all(CustomField)[0]
    vale = save_category(cup.actor, None, CategoryDetails("Vale", Basis.FIELD, field=school, value="Vale"))
    add_prizes(cup.actor, event, PrizeDetails(1, vale, across_sections=True))
    assert winners(cup, event) == ["Bo"]
    save_field(cup.actor, school, FieldDetails("School"))
    page = cup.signed_in("member").get(f"events/{event.id}/prizes")
    assert page.texts(".awards .what") == ["1st place, Vale Not shown, since its category is now private"]


def test_a_competitions_prizes_follow_its_table(cup, under_10):
    keizer = competition(cup, "keizer", ["Zed", "Ada"], last_day=date(2025, 6, 30))
    director = cup.signed_in("director")
    director.post(f"competitions/{keizer.id}/prizes/top/1")
    page = director.submit(f"competitions/{keizer.id}/prizes/list", place="1", category=under_10.id)
    assert page.texts(".prize-list .what") == ["1st place", "1st place, Under 10"]
    assert director.get(f"competitions/{keizer.id}/prizes").texts(".awards strong") == ["Ada", "Fay"]
    names = director.get(f"competitions/{keizer.id}/certificates").texts(".certificate-name")
    assert names == ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay"], "Zed never came"

    delete_competition(cup.actor, keizer)
    assert cup.all(PrizeList) == cup.all(Prize) == []


def test_deleting_a_section_or_an_event_takes_its_prizes_and_frees_the_category(cup, event, under_10):
    reopen_event(cup.actor, event)
    empty = add_section(cup.actor, event, "Novices")
    add_prizes(cup.actor, event, PrizeDetails(1, None, empty), PrizeDetails(1, under_10))
    assert winners(cup, event) == ["", "Ada", "Fay", ""]
    delete_section(cup.actor, empty)
    assert winners(cup, event) == ["Ada", "Fay"]

    with pytest.raises(Refusal, match="Junior Cup has a prize in this category"):
        delete_category(cup.actor, under_10)
    delete_event(cup.actor, event)
    delete_category(cup.actor, under_10)
    assert cup.all(PrizeList) == cup.all(Prize) == cup.all(Category) == []


def test_someone_who_never_played_wins_nothing_in_a_competition(kit):
    kit.event("2025-03-04", ("Ada", "Bo", "1-0"))
    ladder = competition(kit, "ladder", ["Ghost", "Ada", "Bo"], last_day=date(2025, 6, 1))
    add_prizes(kit.actor, ladder, PrizeDetails(1), PrizeDetails(2), PrizeDetails(3))
    assert winners(kit, ladder) == ["Ada", "Bo", ""]
    admin = kit.signed_in("admin")
    assert admin.get(f"competitions/{ladder.id}/certificates").texts(".certificate-name") == ["Ada", "Bo"]
    honours = admin.get("roll-of-honour").words
    assert "Ada" in honours and "Ghost" not in honours
