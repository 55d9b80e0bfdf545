"""A Roster as stored data, for links that must never change. A field added to Roster needs a default."""

from typing import Any

from pydantic import TypeAdapter

from rules.engine.roster import Roster

FORMAT = 1
_ROSTER = TypeAdapter(Roster)


def to_snapshot(roster: Roster) -> dict[str, Any]:
    return {"format": FORMAT, "roster": _ROSTER.dump_python(roster, mode="json")}


def from_snapshot(snapshot: dict[str, Any]) -> Roster:
    return _ROSTER.validate_python(snapshot["roster"])
