"""FIDE's rating report: one TRF file for each section."""

import re
from collections.abc import Sequence

from rookready.sdk import Clock, Period, Player, Section, Speed, TrfLine, trf_text
from rookready_federation.federations import Kind
from rookready_federation.reports.letters import in_ascii, listed_name
from rookready_federation.reports.report import Report, time_controls

#: A player's points have four columns.
MOST_ROUNDS = 99

KINDS_BY_SPEED = {Speed.CLASSICAL: Kind.STANDARD, Speed.RAPID: Kind.RAPID, Speed.BLITZ: Kind.BLITZ}
_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
_POINTS = dict.fromkeys("1W+F", 1.0) | dict.fromkeys("=DH", 0.5)


def clock_of(periods: Sequence[Period]) -> Clock:
    return Clock(sum(period.seconds for period in periods), max(period.bonus for period in periods))


def kind_of(periods: Sequence[Period]) -> Kind | None:
    """The list that this time control counts for. None if it is too fast."""
    return KINDS_BY_SPEED.get(clock_of(periods).speed)


def files(report: Report) -> dict[str, bytes]:
    written = {}
    for number, section in enumerate(report.sections, 1):
        name = "-".join(re.findall(r"[a-z0-9]+", in_ascii(section.name).lower()))
        written[f"{number}-{name or 'section'}.trf"] = (
            _trf(report, section).replace("\n", "\r\n").encode("ascii")
        )
    return written


def _trf(report: Report, section: Section) -> str:
    kind = kind_of(time_controls(section)[0]) or Kind.STANDARD
    lines = [_line(report, section, player, kind) for player in section.players]
    records = {code: in_ascii(text) for code, text in _records(report, section, lines).items()}
    return trf_text(records, lines, section.round_days)


def _line(report: Report, section: Section, player: Player, kind: Kind) -> TrfLine:
    points = _POINTS | {"U": section.bye_points}
    title = report.history_of(player).title
    return TrfLine(
        number=player.number,
        name=listed_name(player),
        points=sum(points.get(cell.code, 0.0) for cell in player.cells),
        rank=player.place,
        cells=player.cells,
        rating=report.rating_of(player, kind),
        fide_id=report.id_of(player),
        born=player.born,
        title=title if title in _TITLES else "",
    )


def _records(report: Report, section: Section, lines: Sequence[TrfLine]) -> dict[str, str]:
    event = report.event
    periods = time_controls(section)[0]
    records = {
        "012": f"{event.name}, {section.name}" if len(event.sections) > 1 else event.name,
        "022": report.details["city"],
        "032": report.details["federation"],
        "042": f"{event.first_day:%Y/%m/%d}",
        "052": f"{event.last_day:%Y/%m/%d}",
        "062": str(len(lines)),
        "072": str(len([line for line in lines if line.rating])),
        "102": report.details["chief_arbiter"],
        "112": report.details.get("deputy_arbiter", ""),
        "122": ", ".join(map(str, periods)),
        "142": str(len(section.round_days)),
        "182": "Rook Ready",
        "222": ":".join(_in_seconds(period) for period in periods),
        **section.trf_records,
    }
    if section.bye_points != 1 and any(cell.code == "U" for line in lines for cell in line.cells):
        records["162"] = f" W 1.0    D 0.5    L 0.0    P {section.bye_points:.1f}"
    return records


def _in_seconds(period: Period) -> str:
    """Such as 40/5400+30. TRF has no sign for a delay, which FIDE counts as it does an increment."""
    moves = f"{period.moves}/" if period.moves else ""
    bonus = f"+{period.bonus}" if period.bonus else ""
    return f"{moves}{period.seconds}{bonus}"
