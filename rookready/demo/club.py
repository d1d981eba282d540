"""Building the demo club."""

import random
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select

from rookready.base.access.permissions import Role
from rookready.base.database import db
from rookready.core.accounts.models import Account
from rookready.core.accounts.passwords import hash_password
from rookready.core.clubs.actions import Actor, user_action
from rookready.core.clubs.extras import EXTRAS, switch_extra
from rookready.core.clubs.models import Club
from rookready.core.clubs.service import create_club
from rookready.core.events.games import GameDetails, correct_game
from rookready.core.events.models import Game, Kind
from rookready.core.events.results import Result
from rookready.core.events.service import EventDetails, create_event
from rookready.core.events.time_control import read_time_control
from rookready.core.members.links import add_guardian
from rookready.core.members.models import Member
from rookready.core.members.service import add_members
from rookready.core.plugins.context import context_for
from rookready.core.plugins.hooks import required_plugin, usable_plugin
from rookready.core.plugins.registry import Plugin, installed_plugins
from rookready.core.plugins.service import enable_plugin
from rookready.core.ratings.cache import replay_of
from rookready.core.ratings.corrections import correct_rating
from rookready.core.ratings.starts import take_starting_ratings_again
from rookready.core.ratings.systems import rating_systems
from rookready.demo.all_play_all import add_all_play_all
from rookready.demo.answers import add_answers
from rookready.demo.calendar import add_calendar
from rookready.demo.cast import CLUB_NAME, FAMILIES, PASSWORD, SLUG, WAYS_IN, address_of, make_cast
from rookready.demo.casual_games import add_casual_games
from rookready.demo.competitions import add_competitions
from rookready.demo.hall import run_events
from rookready.demo.joining import add_joining
from rookready.demo.notices import add_notices
from rookready.demo.public_names import add_public_names
from rookready.demo.public_site import add_public_site
from rookready.demo.quads import add_junior_quads
from rookready.demo.register import add_register
from rookready.demo.roster import fill_roster
from rookready.demo.seasons import Seasons
from rookready.demo.tokens import add_tokens
from rookready.features.onboarding.service import give_role
from rookready.sdk import Refusal

_SEED = 64


def build_demo_club() -> Club:
    club = create_club(SLUG, CLUB_NAME)
    password_hash = hash_password(PASSWORD)  # once, since hashing is slow on purpose
    emails = {name: address_of(name) for name in FAMILIES} | {way.name: way.email for way in WAYS_IN.values()}
    accounts = {
        name: Account(email=email, name=name, password_hash=password_hash) for name, email in emails.items()
    }
    owner = accounts[WAYS_IN[Role.ADMIN].name]
    owner.is_owner = True
    db.session.add_all(accounts.values())
    db.session.flush()
    admin = Actor(club, owner.name, owner.id)
    child = _add_people_and_seasons(admin, accounts)
    for plugin in installed_plugins().values():
        # One that is broken, or needs settings first, stays off.
        with suppress(Refusal):
            _show_plugin(admin, usable_plugin(plugin.name))
    with suppress(Refusal):
        take_starting_ratings_again(admin)
    fill_roster(admin)
    _correct_a_result(admin)
    _correct_a_rating(admin, child)
    add_competitions(admin, random.Random(_SEED))
    run_events(admin, random.Random(_SEED))
    add_all_play_all(admin, random.Random(_SEED))
    add_junior_quads(admin, random.Random(_SEED))
    for extra in EXTRAS.values():
        switch_extra(admin, extra, on=True)
    add_calendar(admin)
    add_answers(admin, random.Random(_SEED))
    add_casual_games(admin, random.Random(_SEED))
    add_register(admin, random.Random(_SEED))
    add_joining(admin, random.Random(_SEED))
    add_public_names(admin)
    add_notices(admin)
    add_public_site(admin)
    add_tokens(admin)
    return club


@user_action
def _add_people_and_seasons(admin: Actor, accounts: dict[str, Account]) -> Member:
    """Add the members and their past games, and give a child of the guardian who has a way in."""
    dice = random.Random(_SEED)
    today = admin.club.today()
    cast = make_cast(dice, today)
    members = add_members(admin, [character.details for character in cast])
    juniors = {}
    characters = {}
    for member, character in zip(members, cast, strict=True):
        member.archived_on = character.left
        characters[member.id] = character
        if character.is_junior:
            juniors[member.name] = member
    for role, way_in in WAYS_IN.items():
        if role is not Role.GUARDIAN:
            give_role(admin, accounts[way_in.name], role, way_in.name)
    for guardian, children in FAMILIES.items():
        for child in children:
            add_guardian(admin, juniors[child], accounts[guardian])
    with db.session.no_autoflush:
        Seasons(admin.club, characters, dice).play(today)
    upcoming = EventDetails(
        "Junior Rapidplay", today + timedelta(days=16), time_control=read_time_control("10+5")
    )
    create_event(admin, Kind.TOURNAMENT, upcoming)
    return juniors[FAMILIES[WAYS_IN[Role.GUARDIAN].name][-1]]


def _show_plugin(admin: Actor, plugin: Plugin) -> None:
    demo = plugin.actions.demo
    enable_plugin(admin, plugin, demo.settings if demo else None)
    if demo:
        hooks = required_plugin(admin.club, plugin.name)
        with hooks.guard("demo"):
            demo.fill(context_for(admin, hooks))


def _correct_a_result(admin: Actor) -> None:
    game = db.session.scalars(
        select(Game).where(Game.result == Result.DRAW).order_by(Game.id.desc()).limit(1)
    ).one()
    correct_game(admin, game, GameDetails(game.white, game.black, Result.WHITE_WINS))


def _correct_a_rating(admin: Actor, child: Member) -> None:
    day = admin.club.today() - timedelta(days=45)
    for system in rating_systems(admin.club):
        with suppress(Refusal), system.guard("calculator"):
            standing = replay_of(system).best_standing(child.id, day, latest=False)
            if standing and replay_of(system).takes_corrections:
                raised = round(round(standing.rating.value + 80), -1)
                reason = "Won the county junior championship, which the club doesn't rate."
                correct_rating(admin, system, child, raised, reason, day, standing.list_key)
