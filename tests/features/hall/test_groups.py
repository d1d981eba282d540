"""The picker, splitting, and running many sections at once, all without JavaScript."""

from datetime import date

import pytest

from rookready.base.database import db
from rookready.core.custom_fields.models import Audience, CustomField, FieldKind
from rookready.core.custom_fields.service import FieldDetails, save_field
from rookready.core.custom_fields.values import set_custom_values
from rookready.core.events.models import Entry, Event
from rookready.core.events.results import Result
from rookready.core.events.sections import add_section
from rookready.core.events.strengths import Strengths
from rookready.core.events.wishes import kept_apart
from rookready.core.prizes.lists import prize_list_of
from rookready.core.prizes.service import PrizeDetails, add_prizes
from rookready.features.hall.arrivals import check_in, walk_in
from rookready.features.hall.entries import set_kept_apart
from rookready.features.hall.groups.ways import InFours
from rookready.features.hall.results import enter_result
from rookready.features.hall.set_up import start_tonight
from tests.support.built_once import built_once
from tests.support.hall import Hall, names

#: The higher the number, the stronger the player, so that the order of names is not that of ratings.
EVERYONE = names(14)
BORN = {"P01": date(2015, 3, 5), "P02": date(2015, 3, 4), "P03": date(2018, 1, 1), "P04": date(2012, 1, 1)}


@built_once
def juniors(kit):
    """A night on 4 March 2025, when P01 is a day short of 10 and P02 has just turned 10."""
    group = FieldDetails("Group", FieldKind.CHOICE, ("Pawns", "Knights"), Audience.CLUB, on_roster=True)
    group = save_field(kit.actor, None, group)
    school = save_field(kit.actor, None, FieldDetails("School", on_roster=True))
    for number, name in enumerate(EVERYONE, 1):
        member = kit.member(name, club_rating=600 + 10 * number, birth_date=BORN.get(name))
        if number < 14:
            values = {
                group: "Pawns" if number <= 5 else "Knights",
                school: ("Oakfield", "Elm Park")[number % 2],
            }
            set_custom_values(kit.actor, member, values)
    kit.event("2025-03-04", complete=False)


class Night(Hall):
    def __init__(self, kit, players=(), role="admin"):
        super().__init__(kit, kit.all(Event)[0].sections[0], players)
        self.visitor = kit.signed_in(role)
        self.all_url = f"events/{self.event.id}"

    def preview(self, query=""):
        return self.visitor.get(f"{self.url}/split?{query}")

    def save(self, preview):
        values = {field.get("name"): field.get("value") for field in preview.select("#plan input")}
        return self.visitor.post(f"{self.url}/split/save", values, follow_redirects=True)

    def post(self, action, **values):
        return self.visitor.post(f"{self.all_url}/{action}", values, follow_redirects=True)

    def place(self, name):
        entry = next(each for each in self.kit.all(Entry) if each.name == name)
        return f"{entry.section_id}-{entry.id}"

    @property
    def sections(self):
        return {each.name: sorted(entry.name for entry in each.entries) for each in self.event.sections}

    @property
    def formats(self):
        return [section.format for section in self.event.sections]


def test_the_picker_shows_and_filters_only_what_its_reader_may_see(juniors):
    night = Night(juniors)
    group, school = juniors.all(CustomField)
    url = f"{night.url}/players"
    young_pawns = night.visitor.get(f"{url}?age=under-10&group={group.id}:pawns")
    assert young_pawns.texts(".chip") == ["P01 age 9 · Pawns · Elm Park", "P03 age 7 · Pawns · Elm Park"]

    director = juniors.signed_in("director")
    page = director.get(f"{url}?age=under-10&group={group.id}:pawns")
    assert page.texts(".chip") == [f"{name} Pawns" for name in EVERYONE[:5]]
    assert "Oakfield" not in page.text and not page.select("select[name=age]")
    assert director.get(f"{url}?group={school.id}:oakfield").texts(".chip") == []
    for query in ("by=age&limits=10", f"by=field&field={school.id}"):
        assert not director.get(f"{night.url}/split?{query}").select(".group-card")


def test_select_all_takes_those_shown_once_and_names_whom_it_leaves_out(juniors):
    night = Night(juniors)
    check_in(juniors.actor, add_section(juniors.actor, night.event, "Adults"), juniors.member("P05"))
    group = juniors.all(CustomField)[0]
    select_all, select_none = night.visitor.get(f"{night.url}/players?group={group.id}:pawns").select(
        ".select-all button"
    )

    def press(button):
        sent = {button.get("name"): button.get("value")}
        return night.visitor.post(button.get("formaction"), sent, follow_redirects=True)

    for _ in range(2):
        page = press(select_all)
        assert night.sections == {"Open": EVERYONE[:4], "Adults": ["P05"]}
    assert "was left out: P05." in page.words
    assert len(page.select(".chip")) == 5
    press(select_none)
    assert night.sections == {"Open": [], "Adults": ["P05"]}
    press(select_all)
    night.pair()
    assert "Play has begun" in press(select_none).words
    assert not any(entry.withdrawn for entry in night.section.entries)


@pytest.mark.parametrize(
    ("count", "sizes"), [(4, [4]), (7, [7]), (8, [4, 4]), (9, [4, 5]), (26, [4] * 5 + [6]), (60, [4] * 15)]
)
def test_a_remainder_joins_the_lowest_four(kit, count, sizes):
    kit.club.ratings_are_open = True
    entries = [Entry(id=n, guest_name=f"G{n}", estimate=1000 + n if n else None) for n in range(count)]
    groups = InFours(Strengths({})).divide(kit.club, entries)
    assert [len(group.entries) for group in groups] == sizes
    assert [entry for group in groups for entry in group.entries] == entries[::-1]


@pytest.mark.slow
def test_quads_from_the_preview_to_the_next_night(juniors):
    night = Night(juniors, EVERYONE, role="director")
    preview = night.preview()
    assert "give part of them away" in preview.words
    assert night.sections == {"Open": EVERYONE}
    night.save(preview)
    # With private ratings, Quad 1 is not the strongest but the first by name.
    quads = {"Quad 1": EVERYONE[6:10], "Quad 2": EVERYONE[10:], "Swiss": EVERYONE[:6]}
    assert night.sections == quads
    assert "split already" in night.save(preview).words
    assert night.sections == quads
    assert night.formats == ["round robin", "round robin", "swiss"]
    settings = night.visitor.submit(f"sections/{night.event.sections[2].id}/pairing")
    assert "The settings are saved" in settings.words

    assert "Round 1 is paired in 3 sections" in night.post("pair", number=1).words
    assert "nothing changed" in night.post("pair", number=1).words
    assert "Un-pair it first" in night.post("split/undo", section=night.section.id).words
    assert (
        "Un-pair it first"
        in night.post("players/move", player=night.place("P01"), target=night.place("P14")).words
    )
    page = night.post("pair", number=2)
    assert (
        "paired in 2 sections" in page.words and "Swiss wasn't paired. 3 games have no result" in page.words
    )
    assert len(page.select(".board")) == 11
    assert page.texts("#next-step button") == ["Pair round 2 in Swiss", "Pair round 3 in 2 sections"]

    board = page.select(".board")[0]
    seen = "&".join(f"seen={field.get('value')}" for field in page.select("[name=seen]"))
    sent = {"result": "1-0", "version": 1, "day": "round"}
    assert f"{night.all_url}/boards" in night.visitor.post(board.get("action"), sent).location
    news = night.visitor.get(f"{page.select('#news')[0].get('hx-get')}&{seen}", htmx=True)
    assert [each.get("id") for each in news.select("[hx-swap-oob]")] == [board.get("id")]

    for game in night.event.sections[2].unfinished_games:
        enter_result(juniors.actor, game, Result.DRAW, game.version)
    assert night.visitor.get(f"{night.all_url}/boards?show=open").texts(".joint-section h2") == [
        "Quad 1",
        "Quad 2",
    ]

    member = juniors.signed_in("member")
    pairings = member.get(f"{night.all_url}/print/pairings?round=1")
    assert pairings.texts("tbody th") == EVERYONE
    assert pairings.texts("tbody td:first-of-type") == ["Swiss"] * 6 + ["Quad 1"] * 4 + ["Quad 2"] * 4
    assert len(member.get(f"{night.all_url}/print/results?round=2").select("tbody tr")) == 4
    assert sorted(member.get(f"{night.all_url}/print/standings").texts("tbody th")) == EVERYONE

    for number in (2, 3, 4):
        for game in [game for game in night.event.games if game.result is None]:
            enter_result(juniors.actor, game, Result.DRAW, game.version)
        page = night.post("pair", number=number)
    assert [len(section.games) for section in night.event.sections] == [6, 6, 9]
    assert page.texts("#next-step button") == ["Complete the night"]
    night.complete()
    assert [(each.name, each.format) for each in start_tonight(juniors.actor).sections] == [("Open", "night")]


def test_moving_swapping_and_undoing_keep_each_entry(juniors):
    night = Night(juniors, EVERYONE[:8])
    guest = walk_in(juniors.actor, night.section, "Gil", joins=False, estimate=2000)
    set_kept_apart(juniors.actor, night.entry("P07"), night.entry("P08"), True)
    wish = kept_apart(night.section)
    preview = night.preview()
    assert "P07 and P08 are to be kept apart, but would meet in Quad 1" in preview.words
    night.save(preview)

    swap = {"player": night.place("P07"), "target": night.place("P01")}
    for _ in range(2):
        night.post("players/move", **swap)
        assert night.sections["Quad 1"] == ["Gil", "P01", "P06", "P08"]
    assert [kept_apart(section) for section in night.event.sections] == [[], []]
    page = night.post("players/move", player=night.place("P02"), target=night.section.id)
    assert night.formats == ["swiss", "round robin"]
    assert "Quad 1 is paired as: Swiss" in page.words
    assert "Nobody was moved" in night.post("players/move", player=night.place("P02"), target="9999").words

    for _ in range(2):
        night.post("split/undo", section=night.section.id)
        assert night.sections == {"Open": ["Gil", *EVERYONE[:8]]}
    assert (night.formats, night.section.tie_breaks) == (["night"], "")
    assert (kept_apart(night.section), guest.estimate) == (wish, 2000)


def test_a_preview_that_is_out_of_date_saves_nothing(juniors):
    night = Night(juniors, EVERYONE[:8])
    preview = night.preview()
    night.arrive("P09")
    page = night.save(preview)
    assert "nothing was saved" in page.words and "P09" in page.words
    assert list(night.sections) == ["Open"]


def test_splitting_by_age_names_those_without_a_birth_date(juniors):
    night = Night(juniors, EVERYONE[:6])
    for limits, error in {
        "": "Type the ages",
        "8, ten": "“ten” isn't an age",
        "0": "“0” isn't an age",
    }.items():
        assert error in night.preview(f"by=age&limits={limits}").error_beside("limits")
    a_day_later = night.preview("by=age&limits=10&day=2025-03-05")
    assert a_day_later.texts(".group-card:first-child li span") == ["P03"]
    assert "Alone in a section, and to be moved after saving: P03." in a_day_later.words
    preview = night.preview("by=age&limits=10, 6")
    assert "no birth date for: P05 and P06" in preview.words
    assert "2 players · Under 10" in preview.words
    night.save(preview)
    assert list(night.sections) == ["Group 1", "Group 2", "Others"]
    night.post("split/undo", section=night.section.id)
    night.save(night.preview("by=age&limits=10, 6&names_ages=y"))
    assert night.sections == {
        "Under 10": ["P01", "P03"],
        "10 and over": ["P02", "P04"],
        "Others": ["P05", "P06"],
    }
    assert night.formats == ["night"] * 3


def test_a_fields_sections_can_be_split_again_and_a_private_field_names_none(juniors):
    night = Night(juniors, EVERYONE)
    group, school = juniors.all(CustomField)
    night.save(night.preview(f"by=field&field={school.id}"))
    assert list(night.sections) == ["Group 1", "Group 2", "Others"]
    night.post("split/undo", section=night.section.id)

    night.save(night.preview(f"by=field&field={group.id}"))
    assert night.sections == {"Pawns": EVERYONE[:5], "Knights": EVERYONE[5:13], "Others": ["P14"]}
    night.url = f"sections/{night.event.sections[1].id}"
    night.save(night.preview())
    assert list(night.sections) == ["Pawns", "Knights: Quad 1", "Others", "Knights: Quad 2"]
    night.post("split/undo", section=night.event.sections[3].id)
    assert night.sections == {"Open": EVERYONE}


def test_a_sections_prize_is_given_in_each_of_its_parts_until_the_split_is_undone(juniors):
    night = Night(juniors, EVERYONE[:8])
    trophy = PrizeDetails(1, section=night.section, reward="Trophy")
    add_prizes(juniors.actor, night.event, trophy, PrizeDetails(2))

    def prizes():
        db.session.expire_all()
        return [
            (each.section and each.section.name, each.reward) for each in prize_list_of(night.event).prizes
        ]

    preview = night.preview()
    assert "Each of these sections gets the prizes of Open: “1st place”." in preview.words
    night.save(preview)
    assert prizes() == [("Quad 1", "Trophy"), ("Quad 2", "Trophy"), (None, "")]
    night.post("split/undo", section=night.section.id)
    assert prizes() == [("Open", "Trophy"), (None, "")]

    more = [PrizeDetails(place, section=night.section) for place in range(2, 51)]
    add_prizes(juniors.actor, night.event, *more)
    assert "That makes 101, and a list can have up to 100" in night.preview().words
