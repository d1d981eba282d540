"""How far a section has got, and what comes next."""

from dataclasses import dataclass
from enum import Enum

from rookready.core.events.formats import rules_of
from rookready.core.events.models import Entry, Event, Round, Section
from rookready.core.events.playoff import playoff_stage
from rookready.core.pairing.knockout import Stage
from rookready.sdk import gettext, lazy_gettext

_STAGE_BUTTONS = {
    2: lazy_gettext("Pair the final"),
    4: lazy_gettext("Pair the semi-finals"),
    8: lazy_gettext("Pair the quarter-finals"),
}


class Step(Enum):
    """What the next round would be."""

    ROUND = "round"
    PLAYOFF_STAGE = "playoff stage"
    PLAYOFF_REPLAY = "playoff replay"
    #: The playoff has games without a result, so it isn't known yet what follows them.
    PLAYOFF_UNDECIDED = "playoff undecided"


@dataclass(frozen=True)
class NextRound:
    number: int
    step: Step = Step.ROUND
    #: How many places the stage has, if the step is a playoff's stage.
    stage_size: int = 0

    @property
    def button_text(self) -> str:
        if self.step is Step.PLAYOFF_UNDECIDED:
            return gettext("Pair the next stage")
        if self.step is Step.PLAYOFF_REPLAY:
            return gettext("Pair the replay")
        if self.step is Step.PLAYOFF_STAGE:
            if self.stage_size in _STAGE_BUTTONS:
                return str(_STAGE_BUTTONS[self.stage_size])
            return gettext("Pair the round of %(players)s", players=self.stage_size)
        return gettext("Pair round %(number)s", number=self.number)


def next_round(section: Section) -> NextRound | None:
    """The round that the desk offers to pair, or None if there is nothing left to pair automatically."""
    if stage := playoff_stage(section):
        return _next_in_playoff(section, stage)
    rules = rules_of(section)
    count = rules.round_count(section)
    if not rules.pairs_automatically or (count and len(section.main_rounds) >= count):
        return None
    return NextRound(section.next_round_number)


def _next_in_playoff(section: Section, stage: Stage) -> NextRound | None:
    number = section.next_round_number
    latest = section.latest_round
    if stage.winner:
        return None
    if latest and any(game.result is None for game in latest.games):
        is_final = stage.size == 2
        return None if is_final else NextRound(number, Step.PLAYOFF_UNDECIDED)
    if stage.is_replay:
        return NextRound(number, Step.PLAYOFF_REPLAY)
    return NextRound(number, Step.PLAYOFF_STAGE, stage.size)


def unfinished_sections(event: Event) -> list[Section]:
    """The sections that still have rounds to pair, or games to arrange, before the event is over."""
    return [
        section
        for section in event.sections
        if not rules_of(section).is_drop_in and len(section.entries) > 1 and _has_more_to_come(section)
    ]


def _has_more_to_come(section: Section) -> bool:
    has_open_fixtures = any(fixture.is_open for fixture in rules_of(section).fixtures(section))
    return has_open_fixtures or next_round(section) is not None


def waiting(round_: Round) -> list[Entry]:
    """Who could still be given a game in this round: the player with the bye first, and then in order of arrival."""
    section = round_.section
    rules = rules_of(section)
    if round_.is_knockout or rules.has_fixed_schedule or round_ is not section.latest_round:
        return []
    placed = {entry for game in round_.games if game.black or game.requested for entry in game.players}
    resting = {bye.white for bye in round_.byes}
    free = [entry for entry in rules.free_players(section) if entry not in placed]
    return sorted(free, key=lambda entry: (entry not in resting, entry.id))
