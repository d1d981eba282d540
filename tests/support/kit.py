"""Builds a club through the real services, in few words."""

from datetime import date

from sqlalchemy import func, select

from rookready.access.permissions import Role
from rookready.access.viewer import OPERATOR
from rookready.clubs import audit
from rookready.clubs.actions import Actor
from rookready.clubs.plugin_hooks import usable_plugin
from rookready.clubs.plugins import enable_plugin
from rookready.clubs.service import create_club
from rookready.database import db
from rookready.events.games import GameDetails, correct_game, record_game
from rookready.events.models import Kind
from rookready.events.results import Result
from rookready.events.sections import enter_guest, enter_members
from rookready.events.service import EventDetails, complete_event, create_event
from rookready.events.time_control import read_time_control
from rookready.members.names import split_name
from rookready.members.roster import members_by_name, people
from rookready.members.service import MemberDetails, add_member
from rookready.onboarding.service import admit_account
from rookready.ratings.corrections import correct_rating
from rookready.ratings.systems import required_system
from rookready.ratings.table import ratings_table
from rookready.transfer.games_file import GameDefaults
from rookready.transfer.import_games import import_games
from rookready.transfer.import_members import import_members
from tests.support.visitor import PASSWORD, Visitor


def day(text):
    return date.fromisoformat(text) if isinstance(text, str) else text


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


class ClubKit:
    def __init__(self, app, slug):
        self.app = app
        self.club = create_club(slug, f"{slug.title()} Chess Club")
        self.actor = Actor(self.club)
        self.url = f"/clubs/{slug}"

    def member(self, name, **details):
        """The member of this name, added if there is none."""
        found = members_by_name(self.club)[name.casefold()]
        return found[0] if found else add_member(self.actor, MemberDetails(*split_name(name), **details))

    def enable(self, name, **settings):
        enable_plugin(self.actor, usable_plugin(name), settings)

    def event(self, on, *games, ends_on=None, complete=True, clock=None, kind=Kind.NIGHT, **details):
        """Each game is (white, black, result)."""
        control = read_time_control(clock) if clock else None
        name = details.pop("name", "Club night")
        event = create_event(self.actor, kind, EventDetails(name, day(on), day(ends_on), control, **details))
        for game in games:
            self.game(event.rounds[0], *game)
        if complete:
            complete_event(self.actor, event)
        return event

    def entry(self, section, name):
        """ "guest Gil" is a guest, and "visitor Vi" a visitor."""
        if name is None:
            return None
        kind, _, rest = name.partition(" ")
        if kind in ("guest", "visitor"):
            known = [entry for entry in section.entries if entry.guest_name == rest]
            return (
                known[0]
                if known
                else enter_guest(self.actor, section, rest, "Elsewhere" * (kind == "visitor"))
            )
        return enter_members(self.actor, section, [self.member(name)])[0]

    def game(self, round_, white, black, result, **details):
        sides = [self.entry(round_.section, name) for name in (white, black)]
        return record_game(self.actor, round_, GameDetails(*sides, result and Result(result), **details))

    def change_result(self, game, result, **details):
        correct_game(
            self.actor, game, GameDetails(game.white, game.black, result and Result(result), **details)
        )

    def correct(self, name, rating, on, reason="Reassessed", system="elo"):
        hooks = required_system(self.club, system)
        return correct_rating(self.actor, hooks, self.member(name), rating, reason, day(on))

    def table(self, system="elo", list_key=None, as_of=None):
        return ratings_table(
            required_system(self.club, system), OPERATOR, people(self.club), list_key, day(as_of)
        )

    def ratings(self, *args, **options):
        return {row.person.name: row.standing.rating.value for row in self.table(*args, **options)}

    def import_games(self, content, add_members=True, **defaults):
        data = content.encode() if isinstance(content, str) else content
        return import_games(
            self.actor, [("games.csv", data)], GameDefaults(**defaults), add_members=add_members
        )[0]

    def import_members(self, text):
        return import_members(self.actor, "roster.csv", text.encode())

    def log(self):
        return list(db.session.scalars(audit.log_query(self.club)))

    def signed_in(self, role, name=None):
        """`name` is the member that they are, or a guardian's child."""
        name = name or f"The {role.title()}"
        email = f"{role}.{name.lower().replace(' ', '.')}@{self.club.slug}.example.org"
        admit_account(self.actor, email, PASSWORD, Role(role), name)
        visitor = Visitor(self.app, self.url)
        assert visitor.sign_in(email).status_code == 303
        return visitor
