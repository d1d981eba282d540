"""The forms for a prize, and for the rules of a list of prizes."""

from dataclasses import replace
from typing import Any

from wtforms import BooleanField

from rookready.base.web.forms import Form, OptionalChoiceField, TextField
from rookready.core.clubs.models import Club
from rookready.core.custom_fields.values import club_fields
from rookready.core.events.models import Event
from rookready.core.prizes import log_actions
from rookready.core.prizes.categories import categories_of
from rookready.core.prizes.lists import keeps_teams_apart, prize_list_of
from rookready.core.prizes.models import DEFAULT_TEAM_SIZE, MAX_REWARD, Contest, Prize
from rookready.core.prizes.service import PrizeDetails, PrizeRules
from rookready.sdk import Refusal, WholeNumberField, gettext, lazy_gettext, lazy_pgettext

_LOWEST_PLACE = 100
_LARGEST_TEAM = 50
_ACROSS_SECTIONS = "across"


class PrizeForm(Form):
    place = WholeNumberField(lazy_gettext("Place"), 1, _LOWEST_PLACE, default=1)
    category = OptionalChoiceField(lazy_pgettext("which category a prize is for", "Among"))
    section = OptionalChoiceField(lazy_pgettext("in which sections a prize is given", "Given"))
    reward = TextField(
        lazy_gettext("What the winner gets"),
        MAX_REWARD,
        description=lazy_gettext("If you like: a gold medal, a book. It isn't printed on the certificate."),
    )

    def __init__(self, club: Club, contest: Contest, **options: Any) -> None:
        super().__init__(**options)
        self._categories = {str(each.id): each for each in categories_of(club)}
        self.category.offer(
            {"": gettext("Everyone")} | {key: each.name for key, each in self._categories.items()}
        )
        sections = contest.sections if isinstance(contest, Event) else []
        self._sections = {str(each.id): each for each in sections}
        choices = {
            "": gettext("In each section"),
            _ACROSS_SECTIONS: gettext("Across all sections"),
        }
        for key, section in self._sections.items():
            choices[key] = gettext("Only in %(section)s", section=section.name)
        self.section.offer(choices)
        if not self._categories:
            del self.category
        if len(sections) < 2 and not options.get("data", {}).get("section"):
            del self.section

    def details(self) -> PrizeDetails:
        data = self.data
        return PrizeDetails(
            data["place"],
            self._categories.get(data.get("category", "")),
            self._sections.get(data.get("section", "")),
            data.get("section") == _ACROSS_SECTIONS,
            data["reward"],
        )


class NewPrizesForm(PrizeForm):
    """It adds a run of places at once, such as 1st to 3rd."""

    last_place = WholeNumberField(lazy_gettext("Down to place"), 1, _LOWEST_PLACE, required=False)

    def all_details(self) -> list[PrizeDetails]:
        first = self.details()
        last_place = self.last_place.data or first.place
        if last_place < first.place:
            raise Refusal(
                gettext("Give %(place)s or more, or leave it blank.", place=first.place), "last_place"
            )
        return [replace(first, place=place) for place in range(first.place, last_place + 1)]


def prize_values(prize: Prize) -> dict[str, Any]:
    section = _ACROSS_SECTIONS if prize.across_sections else prize.section_id
    return {"place": prize.place, "category": prize.category_id, "section": section, "reward": prize.reward}


class RulesForm(Form):
    one_prize_each = BooleanField(
        log_actions.ONE_PRIZE_EACH.text,
        description=lazy_gettext(
            "Someone who earns several gets the first on the list, and the others pass down."
        ),
    )
    team_field = OptionalChoiceField(
        log_actions.TEAM_FIELD.text,
        description=lazy_gettext(
            "A member field, such as a school. It must be one that everyone in the club may see."
        ),
    )
    team_size = WholeNumberField(log_actions.TEAM_SIZE.text, 1, _LARGEST_TEAM, default=DEFAULT_TEAM_SIZE)
    teams_apart = BooleanField(
        log_actions.TEAMS_APART.text,
        description=lazy_gettext("They meet only if the round can't be paired otherwise."),
    )

    def __init__(self, club: Club, contest: Contest, **options: Any) -> None:
        prize_list = prize_list_of(contest)
        stored = {
            "one_prize_each": prize_list.one_prize_each,
            "team_field": prize_list.team_field_id,
            "team_size": prize_list.team_size,
            "teams_apart": keeps_teams_apart(contest),
        }
        super().__init__(data=stored, **options)
        self._by_key = {str(each.id): each for each in club_fields(club) if each.is_open}
        self.team_field.offer(
            {"": gettext("No teams")} | {key: each.label for key, each in self._by_key.items()}
        )
        if not isinstance(contest, Event):
            del self.teams_apart

    def rules(self) -> PrizeRules:
        values: dict[str, Any] = self.data | {"team_field": self._by_key.get(self.team_field.data)}
        return PrizeRules(**values)
