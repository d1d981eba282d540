"""Runs one section through the hall's services, by players' names."""

from rookready.core.clubs.actions import club_transaction
from rookready.core.events.formats.swiss import SWISS
from rookready.core.events.models import Kind
from rookready.core.events.results import Result
from rookready.core.events.service import complete_event
from rookready.core.events.tie_breaks import SWISS_TIE_BREAKS
from rookready.features.hall.arrivals import check_in
from rookready.features.hall.results import enter_result
from rookready.features.hall.rounds import pair_round
from rookready.features.hall.set_up import PairingSettings, save_settings


def names(count):
    """P01 is the strongest."""
    return [f"P{number:02}" for number in range(1, count + 1)]


class Hall:
    def __init__(self, kit, section, players=()):
        self.kit, self.actor, self.section, self.event = kit, kit.actor, section, section.event
        self.url = f"sections/{section.id}"
        if players:
            with club_transaction(kit.club):  # after a commit, every row would be read again
                for name in players:
                    self.arrive(name)

    @classmethod
    def night(cls, kit, players, on="2025-03-04"):
        return cls(kit, kit.event(on, complete=False).sections[0], players)

    @classmethod
    def tournament(cls, kit, players, format=SWISS, rounds=5, tie_breaks=SWISS_TIE_BREAKS):
        event = kit.event("2025-03-04", complete=False, kind=Kind.TOURNAMENT, name="Cup")
        save_settings(
            kit.actor,
            event.sections[0],
            PairingSettings(format, rounds, None, tie_breaks, top_seed_is_white=True),
        )
        return cls(kit, event.sections[0], players)

    def arrive(self, name):
        rating = 2200 - 20 * int(name[1:]) if name[1:].isdecimal() else None
        return check_in(self.actor, self.section, self.kit.member(name, club_rating=rating))

    def entry(self, name):
        return next(entry for entry in self.section.entries if entry.name == name)

    @property
    def round(self):
        return self.section.paired_rounds[-1]

    @property
    def boards(self):
        return [(game.white.name, game.black and game.black.name) for game in self.round.games]

    def pair(self, day=None):
        self.warnings = pair_round(self.actor, self.section, self.section.next_round_number, day).warnings
        return self.boards

    def enter(self, game, result):
        enter_result(self.actor, game, result and Result(result), game.version)

    def finish(self, result=None):
        """Unless told otherwise, the earlier name wins."""
        for game in list(self.round.games):
            if game.result is None and not game.postponed:
                self.enter(game, result or ("1-0" if game.white.name < game.black.name else "0-1"))

    def play(self, rounds=1, result=None):
        played = []
        for _ in range(rounds):
            played += self.pair()
            self.finish(result)
        return played

    def complete(self):
        complete_event(self.actor, self.event)
