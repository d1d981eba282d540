"""The hooks that a plugin can implement. Each is optional, except `rookready_describe`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol

import pluggy
from wtforms import Form

from rookready.sdk.calculator import Calculator
from rookready.sdk.competition import CompetitionRules
from rookready.sdk.context import ClubContext, Member, Settings
from rookready.sdk.extensions import Actions, MemberData, MemberFields, Notice, OutsideRating, Partial
from rookready.sdk.history import History

PROJECT = "rookready"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class ClubKind(StrEnum):
    """The answers to the question that a new club is asked."""

    ADULTS = "adults"
    JUNIORS = "juniors"
    MIXED = "mixed"
    RATINGS_ONLY = "ratings_only"


@dataclass(frozen=True)
class Description:
    title: str
    summary: str
    #: A new club of one of these kinds starts with the plugin on.
    suits: Collection[ClubKind] = ()


class Hooks(Protocol):
    @hookspec(firstresult=True)
    def rookready_describe(self) -> Description:
        """Give the plugin's title and a one-sentence summary."""

    @hookspec(firstresult=True)
    def rookready_settings_form(self) -> type[Form]:
        """Give the WTForms form whose fields are the plugin's settings in each club."""

    @hookspec(firstresult=True)
    def rookready_calculator(self, settings: Settings) -> Calculator[Any]:
        """Give the calculator for a club with these settings."""

    @hookspec(firstresult=True)
    def rookready_competition(self, settings: Settings) -> CompetitionRules:
        """Give the rules of a competition with these settings."""

    @hookspec(firstresult=True)
    def rookready_history_panel(self, history: History, settings: Settings) -> Partial:
        """Give the panel that shows this history on a member's profile."""

    @hookspec(firstresult=True)
    def rookready_explanation(self, settings: Settings) -> Partial:
        """Explain these settings in plain words, for members and beside the settings form."""

    @hookspec(firstresult=True)
    def rookready_migrations(self) -> Path:
        """Give the folder of Alembic scripts that make the plugin's own tables."""

    @hookspec(firstresult=True)
    def rookready_member_fields(self, club: ClubContext) -> MemberFields:
        """Give the fields and roster columns that the plugin adds to this club's members."""

    @hookspec(firstresult=True)
    def rookready_member_data(self, club: ClubContext) -> MemberData:
        """Give the way to export, erase and merge what the plugin keeps about this club's members."""

    @hookspec(firstresult=True)
    def rookready_member_panel(self, club: ClubContext, member: Member, private: bool) -> Partial:
        """Give a profile's panel of ratings that the plugin keeps and doesn't calculate."""

    @hookspec(firstresult=True)
    def rookready_outside_ratings(self, club: ClubContext) -> Iterable[OutsideRating]:
        """Give the dated ratings that this club's ratings may start from."""

    @hookspec(firstresult=True)
    def rookready_event_notices(self, club: ClubContext, event_id: int, private: bool) -> Iterable[Notice]:
        """Give what staff should know as they enter, pair or look at this event."""

    @hookspec(firstresult=True)
    def rookready_actions(self) -> Actions:
        """Give the plugin's pages, commands and jobs."""
