"""The form that makes or changes a competition: the core's fields, and then its plugin's settings."""

import secrets
from collections.abc import Iterator
from datetime import date
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, HiddenField, RadioField, TextAreaField

from rookready.base.access.viewer import Viewer
from rookready.base.web.forms import Form, OptionalChoiceField, TextField, TickListField
from rookready.core.clubs.extras import CASUAL_GAMES
from rookready.core.competitions import log_actions, start_orders
from rookready.core.competitions.kinds import rules_from
from rookready.core.competitions.models import MAX_COMPETITION_NAME, Competition, Feed
from rookready.core.competitions.queries import competitions_between, events_between
from rookready.core.competitions.set_up import SetUp
from rookready.core.events.models import MAX_EVENT_NAME
from rookready.core.events.repeats import weekday_name
from rookready.core.members.roster import people_among
from rookready.core.plugins.hooks import ClubHooks
from rookready.core.ratings.headline import headline_system
from rookready.sdk import DayField, Refusal, day_text, gettext, lazy_gettext
from rookready.sdk._forms import filled_form, stored_values

_SETTING_PREFIX = "setting-"


class CompetitionForm(Form):
    name = TextField(log_actions.NAME.text, MAX_COMPETITION_NAME, lazy_gettext("Enter a name."))
    first_day = DayField(log_actions.FIRST_DAY.text, required=True)
    last_day = DayField(
        log_actions.LAST_DAY.text,
        required=True,
        description=lazy_gettext("After this day, the leader is the champion."),
    )
    feed = RadioField(log_actions.FEED.text)
    event_name = TextField(log_actions.EVENT_NAME.text, MAX_EVENT_NAME)
    weekday = OptionalChoiceField(log_actions.WEEKDAY.text)
    chosen_events = TickListField(log_actions.CHOSEN_EVENTS.text, validate_choice=False)
    lets_guests_in = BooleanField(
        log_actions.LETS_GUESTS_IN.text, description=lazy_gettext("A guest is known by their name.")
    )
    takes_casual_games = BooleanField(log_actions.TAKES_CASUAL_GAMES.text)
    pairs_nights = BooleanField(
        log_actions.PAIRS_NIGHTS.text,
        description=lazy_gettext("It holds for new nights. You can still change it on the night."),
    )
    start = RadioField(log_actions.START_ORDER.text)
    earlier = OptionalChoiceField(lazy_gettext("The earlier competition"))
    names = TextAreaField(
        lazy_gettext("Names"),
        description=lazy_gettext("One a line, the first place first."),
        render_kw={"rows": 8},
    )
    lot = HiddenField(default=secrets.token_hex)

    def __init__(
        self, kind: ClubHooks, viewer: Viewer, stored: SetUp, own: Competition | None, **options: Any
    ) -> None:
        """`stored` is what the form opens with, and `own` the competition that it changes, if there is one yet."""
        self._kind = kind
        self._stored = stored
        self.rules = rules_from(kind)
        self.summary = kind.plugin.summary
        self.settings = self._settings_form(is_sent=request.method == "POST" and "formdata" not in options)
        super().__init__(data=self._opening_values(), **options)
        self.feed.choices = {feed.value: str(term) for feed, term in log_actions.FEEDS.items()}
        self.weekday.offer({str(number): weekday_name(number) for number in range(7)})
        self.chosen_events.offer(self._event_choices())
        self._earlier = {str(each.id): each for each in competitions_between(kind.club) if each is not own}
        self.earlier.offer({key: each.name for key, each in reversed(self._earlier.items())})
        self._ratings = headline_system(kind.club) if viewer.ratings.everyone else None
        self.start.choices = self._start_choices()
        if not self.rules.uses_start_order:
            del self.start, self.earlier, self.names
        elif not self._earlier:
            del self.earlier
        if not self.rules.pairs:
            del self.pairs_nights
        if not self.rules.suits_casual_games:
            self.takes_casual_games.description = gettext(
                "Each day with a casual game then counts as an event of one round, which everyone else has missed."
            )
        has_casual_games = CASUAL_GAMES.is_on(kind.club) or stored.takes_casual_games
        if not (has_casual_games and self.rules.counts_arranged_games):
            del self.takes_casual_games

    def _opening_values(self) -> dict[str, Any]:
        stored = self._stored
        club = self._kind.club
        seeded = people_among(club, stored.start_order)
        return {
            "name": stored.name,
            "first_day": stored.first_day,
            "last_day": stored.last_day,
            "feed": stored.feed.value,
            "event_name": stored.event_name,
            "weekday": str(club.today().weekday() if stored.weekday is None else stored.weekday),
            "chosen_events": [str(event_id) for event_id in stored.chosen_events],
            "lets_guests_in": stored.lets_guests_in,
            "pairs_nights": stored.pairs_nights,
            "takes_casual_games": stored.takes_casual_games,
            "start": "names" if stored.start_order else "none",
            "names": "\n".join(seeded[member_id].label for member_id in stored.start_order),
        }

    def _settings_form(self, *, is_sent: bool) -> Any:
        plugin = self._kind.plugin
        with self._kind.guard("settings form"):
            if is_sent:
                return plugin.form(request.form, prefix=_SETTING_PREFIX)
            stored = filled_form(plugin.form, self._stored.settings)
            as_sent = MultiDict({_SETTING_PREFIX + field.name: field.raw_data for field in stored})
            return plugin.form(as_sent, prefix=_SETTING_PREFIX)

    def _event_choices(self) -> dict[str, str]:
        first = self.first_day.data or self._stored.first_day
        last = self.last_day.data or self._stored.last_day
        events = events_between(self._kind.club, first, last)
        return {str(event.id): f"{day_text(event.starts_on)} · {event.name}" for event in events}

    def _start_choices(self) -> dict[str, str]:
        choices = {"none": gettext("None: players join as they come")}
        if self._earlier:
            choices["finish"] = gettext("As an earlier competition finished")
        if self._ratings:
            choices["rating"] = gettext("By %(system)s", system=self._ratings.plugin.title)
        return choices | {"lot": gettext("By lot"), "names": gettext("A list of names")}

    # The plugin's fields count as the form's own, for errors and for catching up with another person's edit.

    def __iter__(self) -> Iterator[Field]:
        return iter([*super().__iter__(), *self.settings])

    def __contains__(self, name: str) -> bool:
        return any(field.name == name for field in self)

    def __getitem__(self, name: str) -> Field:
        return {field.name: field for field in self}[name]

    @property
    def errors(self) -> dict[Any, Any]:
        return {**super().errors, **self.settings.errors}

    def validate(self, extra_validators: Any = None) -> bool:
        own_are_valid = super().validate(extra_validators)
        with self._kind.guard("settings form"):
            settings_are_valid = self.settings.validate()
        self.form_errors += self.settings.form_errors
        return bool(own_are_valid and settings_are_valid)

    def set_up(self) -> SetUp:
        """What the form says. It refuses a start order that can't be made."""
        data = self.data
        offered_events = self._event_choices()
        return SetUp(
            name=data["name"],
            kind=self._stored.kind,
            first_day=data["first_day"],
            last_day=data["last_day"],
            settings={**self._stored.settings, **stored_values(self.settings)},
            feed=Feed(data["feed"]),
            event_name=data["event_name"],
            weekday=int(data["weekday"] or 0),
            chosen_events=frozenset(int(key) for key in data["chosen_events"] or () if key in offered_events),
            lets_guests_in=data["lets_guests_in"],
            pairs_nights=data.get("pairs_nights", False),
            takes_casual_games=data.get("takes_casual_games", False),
            start_order=self._start_order(data["first_day"]),
            joining_places=self._stored.joining_places,
        )

    def _start_order(self, first_day: date) -> list[int]:
        club = self._kind.club
        data = self.data
        match data.get("start"):
            case "finish" if data["earlier"]:
                return start_orders.by_finish(club, self._earlier[data["earlier"]], first_day)
            case "finish":
                raise Refusal(gettext("Choose the earlier competition."), "earlier")
            case "rating" if self._ratings:
                return start_orders.by_rating(self._ratings, first_day)
            case "lot":
                return start_orders.by_lot(club, first_day, data["lot"] or "")
            case "names":
                try:
                    return start_orders.by_names(club, (data["names"] or "").splitlines())
                except Refusal as refusal:
                    raise Refusal(str(refusal), "names") from None
        return []
