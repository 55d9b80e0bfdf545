"""An event's rows, read together, and the same as the engine takes them."""

from dataclasses import dataclass
from typing import Self

from armybuilder.models import Entrant, Event, Match, Round
from rules.engine.events import documents
from rules.engine.events.documents import EventFile


@dataclass(frozen=True)
class EventRows:
    event: Event
    entrants: dict[int, Entrant]  # by id, in the order in which they joined
    rounds: dict[Round, list[Match]]  # the draft too. Matches are in the order of their tables, with byes last.

    @classmethod
    def of(cls, event: Event) -> Self:
        entrants = {entrant.pk: entrant for entrant in event.entrants.defer("snapshot").order_by("pk")}
        matches = Match.objects.filter(round__event=event)
        by_round: dict[int, list[Match]] = {}
        for match in sorted(matches, key=lambda match: (match.second_id is None, match.table or 0, match.pk)):
            by_round.setdefault(match.round_id, []).append(match)
        return cls(event, entrants, {each: by_round.get(each.pk, []) for each in event.rounds.all()})

    def as_file(self) -> EventFile:
        """Just what standings and pairings depend on. A draft is no part of that."""
        return EventFile(
            points=documents.Points.model_validate(self.event.points),
            seed=int(self.event.seed),
            players=tuple(
                documents.Player(id=entrant.key, name=entrant.name, dropped=entrant.dropped)
                for entrant in self.entrants.values()
            ),
            rounds=tuple(
                tuple(map(self._match_in_a_file, matches)) for each, matches in self.rounds.items() if each.is_published
            ),
        )

    def _match_in_a_file(self, match: Match) -> documents.Match:
        reports = (match.first_report, match.second_report)
        return documents.Match(
            players=tuple(self.entrants[pk].key for pk in match.entrant_ids),
            scores=match.scores,
            table=match.table,
            reports=reports if any(reports) else None,
        )


def changes_of(event: Event) -> list[documents.Change]:
    return [documents.Change(time=change.time, **change.document) for change in event.changes.all()]
