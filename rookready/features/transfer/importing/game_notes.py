"""Saying how new games landed, where that may not be what was meant."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rookready.core.events.models import Kind
from rookready.features.transfer.importing.placing import TargetEvent
from rookready.features.transfer.importing.report import a_few
from rookready.features.transfer.reading.game_rows import GameRow
from rookready.sdk import Speed, gettext, lazy_gettext, ngettext
from rookready.sdk.text import day_text, span_text

_SPEEDS = {
    Speed.BULLET: lazy_gettext("bullet"),
    Speed.BLITZ: lazy_gettext("blitz"),
    Speed.RAPID: lazy_gettext("rapid"),
    Speed.CLASSICAL: lazy_gettext("classical"),
}


def game_notes(rows: Sequence[GameRow], targets: Sequence[TargetEvent]) -> Iterator[str]:
    if rows:
        days = [row.day for row in rows]
        yield gettext("The new games are dated %(days)s.", days=span_text(min(days), max(days)))
        yield from _clock_notes(rows)
    tournaments = [target for target in targets if target.kind is Kind.TOURNAMENT]
    yield from _new_tournament_notes(tournaments)
    yield from _reused_name_notes(tournaments)
    yield from _later_end_notes(targets)


def _clock_notes(rows: Sequence[GameRow]) -> Iterator[str]:
    clocks = Counter(row.time_control for row in rows if row.black)
    if not any(clocks):
        return
    parts = []
    for control, count in clocks.most_common():
        if control:
            clock = f"{control} ({_SPEEDS[control.clock.speed]})"
            parts.append(
                ngettext("%(clock)s in %(num)s game", "%(clock)s in %(num)s games", count, clock=clock)
            )
        else:
            parts.append(ngettext("none in %(num)s game", "none in %(num)s games", count))
    yield gettext("The time control is %(clocks)s.", clocks=a_few(parts))


def _new_tournament_notes(tournaments: Sequence[TargetEvent]) -> Iterator[str]:
    spans = [
        f"{target.name} ({span_text(target.first_day, target.last_day)})"
        for target in tournaments
        if target.event is None
    ]
    if spans:
        yield gettext(
            "Each of these is one event, which takes effect on its last day: %(events)s.", events=a_few(spans)
        )


def _reused_name_notes(tournaments: Sequence[TargetEvent]) -> Iterator[str]:
    placed_by_name = [target for target in tournaments if any(row.facts is None for row in target.rows)]
    uses = Counter(target.name.casefold() for target in placed_by_name)
    reused = []
    for target in placed_by_name:
        editions = uses[target.name.casefold()]
        if editions > 1:
            reused.append(f"{target.name} ({editions})")
    if reused:
        yield gettext(
            "These names stand for several events each, as round 1 comes again or a year goes by: %(names)s.",
            names=a_few(reused),
        )


def _later_end_notes(targets: Sequence[TargetEvent]) -> Iterator[str]:
    for target in targets:
        if target.event and target.last_day > target.event.ends_on:
            yield (
                gettext(
                    "%(event)s now ends on %(day)s, not %(earlier_day)s. Its earlier games move with it, past"
                    " any event or rating correction in between.",
                    event=target.name,
                    day=day_text(target.last_day),
                    earlier_day=day_text(target.event.ends_on),
                )
            )
