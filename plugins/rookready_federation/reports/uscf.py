"""US Chess's rating report: three dBase files, in its format 2C."""

import io
from collections.abc import Mapping, Sequence

from rookready.sdk import Cell, Period, Player, Section
from rookready_federation.federations import Kind
from rookready_federation.reports.letters import in_ascii, listed_name
from rookready_federation.reports.report import Report, time_controls

#: The most that the two digits for sections, and those for rounds, can count.
MOST = 99

_EVENT_WIDTHS = {
    "H_FORMAT": 5,
    "H_PROGRAM": 10,
    "H_EVENT_ID": 12,
    "H_NAME": 35,
    "H_TOT_SECT": 2,
    "H_BEG_DATE": 8,
    "H_END_DATE": 8,
    "H_AFF_ID": 8,
    "H_CITY": 21,
    "H_STATE": 2,
    "H_ZIPCODE": 10,
    "H_COUNTRY": 21,
    "H_SENDCROS": 1,
    "H_CTD_ID": 8,
    "H_ATD_ID": 8,
    "H_OTHER_TD": 254,
}
_SECTION_WIDTHS = {
    "S_EVENT_ID": 12,
    "S_SEC_NUM": 2,
    "S_SEC_NAME": 30,
    "S_R_SYSTEM": 1,
    "S_TIMECTL": 40,
    "S_CTD_ID": 8,
    "S_ATD_ID": 8,
    "S_TRN_TYPE": 1,
    "S_TOT_RNDS": 2,
    "S_LST_PAIR": 4,
    "S_BEG_DATE": 8,
    "S_END_DATE": 8,
    "S_SCH_LVL": 1,
    "S_GR_PRIX": 1,
    "S_GP_PTS": 3,
    "S_FIDE": 1,
}
_PLAYER_WIDTHS = {
    "D_EVENT_ID": 12,
    "D_SEC_NUM": 2,
    "D_PAIR_NUM": 4,
    "D_MEM_ID": 8,
    "D_NAME": 30,
    "D_STATE": 2,
    "D_RATING": 4,
}
_ROUND_WIDTH = 7
#: US Chess's letters, by TRF's.
_PLAYED = {"1": "W", "=": "D", "0": "L", "W": "W", "D": "D", "L": "L"}
_NOT_PLAYED = {"+": "X0", "-": "F0", "F": "B0", "H": "H0", "Z": "U0"}
_BYES_BY_POINTS = {1.0: "B0", 0.5: "H0", 0.0: "U0"}


def _playing_time(periods: Sequence[Period]) -> float:
    """US Chess adds the minutes to the seconds of delay or increment."""
    return sum(period.seconds for period in periods) / 60 + max(period.bonus for period in periods)


def kind_of(periods: Sequence[Period]) -> Kind | None:
    """The rating that this time control counts for. None if it is too fast, or isn't in whole minutes."""
    total = _playing_time(periods)
    if total < 5 or any(period.seconds % 60 for period in periods):
        return None
    if total <= 10:
        return Kind.BLITZ
    return Kind.RAPID if total < 30 else Kind.STANDARD


def _rating_system(periods: Sequence[Period]) -> str:
    """Quick, dual or regular. Blitz has no letter of its own, and is told by its time control."""
    total = _playing_time(periods)
    if total < 30:
        return "Q"
    return "D" if total <= 65 else "R"


def time_control_text(periods: Sequence[Period]) -> str:
    """Such as G/60;d5, G/90;+30 or 40/90,SD/30;d5."""
    rest = "G" if len(periods) == 1 else "SD"
    stages = ",".join(f"{period.moves or rest}/{period.seconds // 60}" for period in periods)
    longest = max(periods, key=lambda period: period.bonus)
    sign = "+" if longest.bonus and not longest.is_delay else "d"
    return f"{stages};{sign}{longest.bonus}"


def files(report: Report) -> dict[str, bytes]:
    rounds = max(_round_places(section)[-1] for section in report.sections)
    round_fields = [f"D_RND{number:02}" for number in range(1, rounds + 1)]
    sections = []
    players = []
    for number, section in enumerate(report.sections, 1):
        sections.append(_section_row(report, section, number))
        kind = kind_of(time_controls(section)[0]) or Kind.STANDARD
        places = _round_places(section)
        for player in section.players:
            results = dict.fromkeys(round_fields, "U0")
            for place, cell in zip(places, player.cells, strict=True):
                results[round_fields[place - 1]] = _cell_text(cell, section)
            players.append(_player_row(report, kind, number, player) | results)
    return {
        "THEXPORT.DBF": _dbf(_EVENT_WIDTHS, [_event_row(report)]),
        "TSEXPORT.DBF": _dbf(_SECTION_WIDTHS, sections),
        "TDEXPORT.DBF": _dbf(_PLAYER_WIDTHS | dict.fromkeys(round_fields, _ROUND_WIDTH), players),
    }


def _round_places(section: Section) -> list[int]:
    """Each round's number in the file. Empty rounds keep their places, if there is room for them."""
    places = [0]
    for number in section.round_numbers:
        places.append(max(number, places[-1] + 1))  # a round may be given as two
    return places[1:] if places[-1] <= MOST else list(range(1, len(places)))


def _event_row(report: Report) -> dict[str, object]:
    return {
        "H_FORMAT": "2C",
        "H_PROGRAM": "ROOKREADY",
        "H_NAME": report.event.name,
        "H_TOT_SECT": len(report.sections),
        "H_BEG_DATE": f"{report.event.first_day:%Y%m%d}",
        "H_END_DATE": f"{report.event.last_day:%Y%m%d}",
        "H_AFF_ID": report.details["affiliate"],
        "H_CITY": report.details["city"],
        "H_STATE": report.details["state"],
        "H_ZIPCODE": report.details["zip"],
        "H_COUNTRY": "USA",
        "H_SENDCROS": "N",
        "H_CTD_ID": report.details["chief_td"],
        "H_ATD_ID": report.details.get("assistant_td", ""),
    }


def _section_row(report: Report, section: Section, number: int) -> dict[str, object]:
    periods = time_controls(section)[0]
    return {
        "S_SEC_NUM": number,
        "S_SEC_NAME": section.name,
        "S_R_SYSTEM": _rating_system(periods),
        "S_TIMECTL": time_control_text(periods),
        "S_CTD_ID": report.details["chief_td"],
        "S_ATD_ID": report.details.get("assistant_td", ""),
        "S_TRN_TYPE": "S",  # any format can be given round by round, as a Swiss is
        "S_TOT_RNDS": _round_places(section)[-1],
        "S_LST_PAIR": section.players[-1].number,
        "S_BEG_DATE": f"{report.event.first_day:%Y%m%d}",
        "S_END_DATE": f"{report.event.last_day:%Y%m%d}",
        "S_GR_PRIX": "N",
        "S_FIDE": "N",
    }


def _player_row(report: Report, kind: Kind, section_number: int, player: Player) -> dict[str, object]:
    return {
        "D_SEC_NUM": section_number,
        "D_PAIR_NUM": player.number,
        "D_MEM_ID": report.id_of(player),
        "D_NAME": listed_name(player),
        "D_RATING": report.rating_of(player, kind) or 0,
    }


def _cell_text(cell: Cell, section: Section) -> str:
    if cell.was_played:
        colour = cell.colour.upper() if cell.colour_known else ""
        return f"{_PLAYED[cell.code]}{cell.opponent}{colour}"
    if cell.code == "U":
        return _BYES_BY_POINTS[section.bye_points]
    return _NOT_PLAYED[cell.code]


def _dbf(widths: Mapping[str, int], rows: Sequence[Mapping[str, object]]) -> bytes:
    """Every field is text. One that a row lacks is blank."""
    import shapefile  # on first use, since every command and page would pay for it

    stream = io.BytesIO()
    with shapefile.Writer(dbf=stream, encoding="ascii") as table:
        for name, width in widths.items():
            table.field(name, "C", width)
        for row in rows:
            table.record(
                *(in_ascii(str(row.get(name, "")))[:width].rstrip() for name, width in widths.items())
            )
    return stream.getvalue().removesuffix(b"\x1a") + b"\x1a"
