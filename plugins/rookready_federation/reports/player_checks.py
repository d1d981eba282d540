"""What a federation would refuse about the players, which can be known before round 1."""

from collections import Counter
from collections.abc import Iterator

from rookready.sdk import ClubContext, Player, Refusal, day_text, gettext
from rookready_federation.federations import FIDE
from rookready_federation.reports.problems import Item, Problem
from rookready_federation.reports.report import Report
from rookready_federation.statuses import status_warning

_BARRING_STATUSES = ("DuplicateId", "Deceased", "Suspended", "Revoked")


def player_problems(club: ClubContext, report: Report) -> list[Problem]:
    found = [*_id_problems(report), *_membership_problems(club, report)]
    return [problem for problem in found if problem.items]


def has_good_id(report: Report, player: Player) -> bool:
    number = report.id_of(player)
    try:
        return bool(number) and report.federation.tidy_id(number) == number
    except Refusal:
        return False


def shares_id(report: Report) -> list[Player]:
    """One person may be in two sections, but two players of one section are two people."""
    sharing = []
    for section in report.sections:
        counts = Counter(report.id_of(player) for player in section.players)
        with_ids = [player for player in section.players if report.id_of(player)]
        sharing += [player for player in with_ids if counts[report.id_of(player)] > 1]
    return sharing


def _id_problems(report: Report) -> Iterator[Problem]:
    title = report.federation.title
    living = [player for player in report.players if not player.is_erased]
    malformed = [player for player in living if report.id_of(player) and not has_good_id(report, player)]
    retype = gettext("Type the right one under “Players' IDs” on the report's page.")
    yield Problem(
        gettext("No %(federation)s ID", federation=title),
        gettext(
            "Type it under “Players' IDs” on the report's page, or take out someone who didn't play. "
            "If the event came from a file with IDs, import that again."
        ),
        [Item(player.name) for player in living if not report.id_of(player)],
        form="ids",
    )
    yield Problem(
        gettext("An ID that can't be one of %(federation)s", federation=title),
        retype,
        [Item(player.name, private_note=report.id_of(player)) for player in malformed],
        form="ids",
    )
    yield Problem(
        gettext("The same ID as another player"),
        retype,
        [Item(player.name, private_note=report.id_of(player)) for player in shares_id(report)],
        form="ids",
    )
    yield Problem(
        gettext("Erased, and so without a name or an ID"),
        gettext("Leave their section out of the report, and enter it with the federation by hand."),
        [Item(player.name) for player in report.players if player.is_erased],
    )


def _membership_problems(club: ClubContext, report: Report) -> Iterator[Problem]:
    if report.federation is FIDE:  # which has no members
        return
    expired, expiring, unknown, barred, doubted = [], [], [], [], []
    for player in report.players:
        if not has_good_id(report, player):
            continue
        history = report.history_of(player)
        if history.status in _BARRING_STATUSES:
            barred.append(Item(player.name, private_note=str(status_warning(history.status))))
        elif history.status:
            doubted.append(Item(player.name, private_note=str(status_warning(history.status))))
        ends = history.expires_on
        if ends is None:
            unknown.append(Item(player.name))
        elif ends < min(club.today, report.event.last_day):
            expired.append(Item(player.name, private_note=day_text(ends)))
        elif ends < report.event.last_day:
            expiring.append(Item(player.name, private_note=day_text(ends)))
    title = report.federation.title
    renew = gettext(
        "Once they have renewed, update under Members, Official ratings. "
        "If only the club's list is out of date, the report can be made anyway."
    )
    ask = gettext("Ask the federation. Once it is settled, update under Members, Official ratings.")
    yield Problem(
        gettext("%(federation)s membership expired", federation=title), renew, expired, is_an_expiry=True
    )
    yield Problem(gettext("Membership expires before the last day"), renew, expiring, is_an_expiry=True)
    yield Problem(gettext("An ID that the federation won't take"), ask, barred)
    yield Problem(gettext("An ID to be checked with the federation"), ask, doubted, refuses=False)
    yield Problem(
        gettext("Expiry of %(federation)s membership unknown", federation=title),
        gettext("Update under Members, Official ratings, or look them up with the federation."),
        unknown,
        refuses=False,
    )
