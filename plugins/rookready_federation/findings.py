"""What a list or a service had for this club. A job keeps it as JSON until an admin has reviewed it."""

from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any, Self

from rookready_federation.federations import Kind
from rookready_federation.records import Mark, Record


@dataclass
class Findings:
    federation: str
    source: str
    #: The IDs that were looked for and got an answer, if only that they aren't there.
    asked: list[str] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    #: Members without an ID, each with the IDs of the records that they could be.
    likely: list[tuple[int, list[str]]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        data = asdict(self)
        for record in data["records"]:
            record["expires_on"] = record["expires_on"] and record["expires_on"].isoformat()
            record["marks"] = [mark._replace(day=mark.day.isoformat()) for mark in record["marks"]]
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        findings = cls(
            data["federation"], data["source"], data["asked"], [], data["likely"], data["problems"]
        )
        for record in data["records"]:
            marks = [Mark(Kind(kind), date.fromisoformat(day), *rest) for kind, day, *rest in record["marks"]]
            expires_on = record["expires_on"] and date.fromisoformat(record["expires_on"])
            findings.records.append(Record(**record | {"marks": marks, "expires_on": expires_on}))
        return findings
