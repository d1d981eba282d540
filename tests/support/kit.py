"""Builds a club through the real services, in few words."""

from collections import namedtuple
from datetime import date

from sqlalchemy import func, select

from rookready.base.access.permissions import Role
from rookready.base.access.viewer import OPERATOR
from rookready.base.database import db
from rookready.core.clubs import audit
from rookready.core.clubs.actions import Actor, club_transaction
from rookready.core.clubs.service import create_club
from rookready.core.events.games import GameDetails, correct_game, record_game
from rookready.core.events.models import Kind
from rookready.core.events.results import Result
from rookready.core.events.sections import enter_guest, enter_members
from rookready.core.events.service import EventDetails, complete_event, create_event
from rookready.core.events.time_control import read_time_control
from rookready.core.identity.models import ImportRecord
from rookready.core.members.names import split_name
from rookready.core.members.roster import members_by_name, people
from rookready.core.members.service import MemberDetails, add_member
from rookready.core.plugins.hooks import usable_plugin
from rookready.core.plugins.service import enable_plugin
from rookready.core.ratings.cache import replayed
from rookready.core.ratings.corrections import correct_rating
from rookready.core.ratings.systems import rating_systems, required_system
from rookready.core.ratings.table import ratings_table
from rookready.features.onboarding.service import admit_account
from rookready.features.transfer.choices import Choices
from rookready.features.transfer.importing.games import import_games
from rookready.features.transfer.importing.members import import_members
from rookready.features.transfer.importing.undo import undo_import
from rookready.features.transfer.reading.opening.sources import open_sources
from tests.support.visitor import PASSWORD, Visitor

LogLine = namedtuple("LogLine", "topic actor_name summary changes member_ids")


def day(text):
    return date.fromisoformat(text) if isinstance(text, str) else text


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


def sources(content, name):
    """Text, bytes, or several of them by file name."""
    files = content if isinstance(content, dict) else {name: content}
    return open_sources(
        [(key, data.encode() if isinstance(data, str) else data) for key, data in files.items()]
    )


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
        if games:
            with club_transaction(self.club):  # after a commit, every row would be read again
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
        with club_transaction(self.club):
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

    def every_rating(self):
        """Every state that anyone has had, archived members too, by system and list and then member id."""
        found = {}
        for system in rating_systems(self.club):
            for key, rating_list in replayed(system).lists.items():
                states = {member_id: track.states for member_id, track in rating_list.tracks.items()}
                found[system.plugin.name, key] = states
        return found

    def all(self, model):
        return db.session.scalars(select(model).where(model.club_id == self.club.id).order_by(model.id)).all()

    def import_games(self, content, add_members=True, **choices):
        return import_games(
            self.actor, sources(content, "games.csv"), Choices(add_members=add_members, **choices)
        )

    def import_members(self, content, **choices):
        return import_members(self.actor, sources(content, "roster.csv"), Choices(**choices))

    def undo(self, report):
        return undo_import(self.actor, db.session.get_one(ImportRecord, report.import_id))

    def log(self):
        """The newest entry first, as the page words it."""
        return [
            LogLine(entry.topic, *audit.wording_of(entry), entry.member_ids)
            for entry in db.session.scalars(audit.log_query(self.club))
        ]

    def signed_in(self, role, name=None):
        """`name` is the member that they are, or a guardian's child."""
        name = name or f"The {role.title()}"
        email = f"{role}.{name.lower().replace(' ', '.')}@{self.club.slug}.example.org"
        admit_account(self.actor, email, PASSWORD, Role(role), name)
        visitor = Visitor(self.app, self.url)
        visitor.start_signed_in(email)
        return visitor
