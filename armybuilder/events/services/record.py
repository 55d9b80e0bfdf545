"""What an organiser does to a result is written down, for every player to read."""

from armybuilder.core.errors import Refused
from armybuilder.models import Event, Match
from rules.engine.events.documents import MAX_CHANGES, ChangeKind
from rules.engine.messages import plural


def put_on_record(event: Event, match: Match, kind: ChangeKind, after: list[float] | None, reason: str = "") -> None:
    """Call it while the match still has both of its players, and its scores as they were."""
    if event.changes.count() >= MAX_CHANGES:
        raise Refused(
            plural(
                "An event's record holds at most %(count)s change.",
                "An event's record holds at most %(count)s changes.",
                MAX_CHANGES,
            )
        )
    document = {
        "kind": kind,
        "round": match.round.number,
        "players": [player.key for player in (match.first, match.second) if player],
        "before": match.scores,
        "after": after,
        "reason": reason,
    }
    event.changes.create(document=document)
