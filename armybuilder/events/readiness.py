"""How each player's army stands, for the organiser. Unlike the overview, this shows the armies that are hidden."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from armybuilder.events.handed_in import ArmySummary, summary_of
from armybuilder.models import Entrant, Event


class State(StrEnum):
    """In the order in which they need the organiser."""

    NOT_LEGAL = "not-legal"
    MISSING = "missing"
    SENT_BACK = "sent-back"
    LEGAL = "legal"
    ACCEPTED = "accepted"


@dataclass(frozen=True)
class Entry:
    entrant: Entrant
    army: ArmySummary | None

    @classmethod
    def of(cls, entrant: Entrant) -> Self:
        return cls(entrant, summary_of(entrant))

    @property
    def state(self) -> State:
        if self.army is None:
            return State.MISSING
        if self.entrant.review:
            return State(self.entrant.review)
        return State.LEGAL if self.army.legal else State.NOT_LEGAL


def entries_of(event: Event) -> list[Entry]:
    """Those that need the organiser come first, and players who have dropped last."""
    entries = map(Entry.of, event.entrants.defer("snapshot"))
    order = list(State)
    return sorted(
        entries, key=lambda entry: (entry.entrant.dropped, order.index(entry.state), entry.entrant.name.casefold())
    )


@dataclass(frozen=True)
class Readiness:
    """Counts of those who have not dropped."""

    players: int
    missing: int
    not_legal: int
    sent_back: int

    @classmethod
    def of(cls, entries: list[Entry]) -> Self:
        states = [entry.state for entry in entries if not entry.entrant.dropped]
        return cls(len(states), *map(states.count, (State.MISSING, State.NOT_LEGAL, State.SENT_BACK)))

    @property
    def ready(self) -> int:
        return self.players - self.missing - self.not_legal - self.sent_back
