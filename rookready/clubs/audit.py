"""Who changed what, from what to what."""

from collections.abc import Iterable, Mapping
from datetime import date

from sqlalchemy import Select, select

from rookready.clubs.actions import Actor
from rookready.clubs.models import AuditEntry, Club, Topic
from rookready.database import db
from rookready.text import day_text

#: Values by the label that a reader knows them by.
Facts = Mapping[str, object]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return day_text(value)
    return "" if value is None else str(value)


def record(
    actor: Actor,
    topic: Topic,
    summary: str,
    before: Facts | None = None,
    after: Facts | None = None,
    member_ids: Iterable[int | None] = (),
) -> None:
    """Log an action. Given both `before` and `after`, log it only if they differ."""
    old, new = before or {}, after or {}
    compared = ([label, _text(old.get(label)), _text(new.get(label))] for label in {**old, **new})
    changes = [change for change in compared if change[1] != change[2]]
    if before is not None and after is not None and not changes:
        return
    db.session.add(
        AuditEntry(
            club_id=actor.club.id,
            account_id=actor.account_id,
            actor_name=actor.name,
            topic=topic,
            summary=summary,
            changes=changes,
            member_ids=sorted({member_id for member_id in member_ids if member_id}),
        )
    )


def log_query(club: Club, topic: str = "", search: str = "") -> Select[AuditEntry]:
    query = select(AuditEntry).where(AuditEntry.club_id == club.id).order_by(AuditEntry.id.desc())
    if topic in list(Topic):
        query = query.where(AuditEntry.topic == Topic(topic))
    for word in search.split():
        query = query.where(
            (AuditEntry.summary + " " + AuditEntry.actor_name).icontains(word, autoescape=True)
        )
    return query
