"""What two games have in common."""

from typing import NamedTuple

from rookready.features.transfer.importing.players import PlayerKey
from rookready.features.transfer.importing.sketches import Groups, Sketch
from rookready.features.transfer.reading.game_rows import turned_result


class Likeness(NamedTuple):
    """Two games that may be one."""

    new: Sketch
    other: Sketch
    #: The new game's players, as the other game has them.
    players: tuple[PlayerKey, ...]
    #: One of the two events has all its games on one day, which may then not be each game's own.
    has_one_date: bool = False
    #: One player was replaced by another, who is not the same person under another name.
    is_correction: bool = False

    @property
    def is_turned(self) -> bool:
        return self.players != self.other.players

    @property
    def same_names(self) -> bool:
        return self.players == self.new.players

    @property
    def same_day(self) -> bool:
        return self.new.day == self.other.day

    @property
    def same_points(self) -> bool:
        return self.other.result is (turned_result(self.new.result) if self.is_turned else self.new.result)

    @property
    def same_round(self) -> bool:
        return self.new.round is not None and self.new.round == self.other.round

    @property
    def lacks_colours(self) -> bool:
        return not (self.new.colours_known and self.other.colours_known)

    @property
    def colours_fit(self) -> bool:
        return self.lacks_colours or not self.is_turned

    @property
    def rounds_fit(self) -> bool:
        return self.same_round or self.new.round is None or self.other.round is None

    @property
    def events_fit(self) -> bool:
        return self.new.event <= self.other.event or self.other.event <= self.new.event

    @property
    def groups(self) -> Groups:
        return self.new.group, self.other.group

    @property
    def may_be_one(self) -> bool:
        new, other = self.new, self.other
        if len(new.players) != len(other.players) or not new.files.isdisjoint(other.files):
            return False
        if new.stamp and other.stamp and new.stamp != other.stamp:
            return False
        if self.same_day or self.same_round:
            return True
        # A crosstable or a sheet often has one date for all its rounds, or none but the one that it was given.
        return self.has_one_date and (self.lacks_colours or self.rounds_fit)

    @property
    def is_close(self) -> bool:
        """Whether the two look alike whatever the other games are."""
        agrees = self.same_names and self.same_day and self.same_points and self.colours_fit
        return agrees and self.rounds_fit and self.events_fit and len(self.players) == 2

    @property
    def is_one_pairing(self) -> bool:
        """Whether a tournament has the two players in this round on this day, whatever the results say."""
        in_one_round = self.same_day and self.same_round and self.new.event == self.other.event
        return in_one_round and bool(self.new.event) and self.same_names and not self.is_turned

    @property
    def is_faint(self) -> bool:
        """Whether neither the day nor the round ties the two together, as with any two games of old rivals."""
        if self.same_day:
            return False
        if not (self.new.event or self.other.event):
            return True
        if self.same_round:
            return False
        is_next_day = abs((self.new.day - self.other.day).days) == 1
        return not is_next_day and not self.lacks_colours

    @property
    def is_evidence(self) -> bool:
        """Whether it counts toward two events being one."""
        if len(self.players) == 1 or not self.same_points:
            return False
        if self.same_day:
            return self.colours_fit or self.rounds_fit
        return self.colours_fit and self.rounds_fit

    @property
    def differences(self) -> tuple[bool, ...]:
        """A sort key that puts the closest first."""
        agreements = (self.same_day, self.same_points, self.same_round, self.colours_fit, self.same_names)
        return tuple(not agrees for agrees in agreements)
